package io.sstkit.table.catalog;

import io.sstkit.core.display.Human;
import io.sstkit.core.error.InvalidRequestException;
import io.sstkit.core.error.SstkitException;
import io.sstkit.storage.Folder;
import io.sstkit.table.SourceOptions;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Chooses among the backups of some nodes. A cluster's backup is those that share a name. */
final class Backups {
    private final List<SourceLayout.BackupNode> nodes;

    /** For each backup, the nodes that began it, and whether they have finished. */
    private final SortedMap<String, Map<SourceLayout.BackupNode, Boolean>> finished =
            new TreeMap<>();

    private Backups(List<SourceLayout.BackupNode> nodes) {
        this.nodes = nodes;
    }

    /** Adds to {@code warnings} what the user has accepted to be missing. */
    static List<NodeBackup> open(
            List<SourceLayout.BackupNode> nodes, SourceOptions options, List<String> warnings) {
        List<NodeBackup> opened = new ArrayList<>();
        // A source that lies inside one backup has named it.
        Map<Optional<String>, List<SourceLayout.BackupNode>> byBackup = new LinkedHashMap<>();
        for (SourceLayout.BackupNode node : nodes) {
            Optional<String> name =
                    Optional.ofNullable(node.backup())
                            .or(() -> Optional.ofNullable(options.backup()));
            if (options.backup() != null && !name.equals(Optional.of(options.backup()))) {
                throw new InvalidRequestException(
                        "A source lies in the backup "
                                + node.backup()
                                + ", but the backup "
                                + options.backup()
                                + " is asked for.\nGive the folder that holds the nodes' folders.");
            }
            byBackup.computeIfAbsent(name, key -> new ArrayList<>()).add(node);
        }
        for (var backup : byBackup.entrySet()) {
            Backups some = new Backups(backup.getValue());
            opened.addAll(
                    some.choose(backup.getKey().orElse(null), options.acceptMissing(), warnings));
        }
        return opened;
    }

    private List<NodeBackup> choose(
            @Nullable String wanted, boolean acceptMissing, List<String> warnings) {
        find(wanted);
        if (finished.size() != 1) {
            find(null);
            String where = nodes.get(0).folder().parentOrSelf().location();
            throw new InvalidRequestException(
                    (wanted == null
                                    ? where + " holds several backups:\n"
                                    : where + " holds no backup called " + wanted + ". It has:\n")
                            + Catalog.lines(finished.keySet().stream().map(this::describe).toList())
                            + "\nName one with --backup.");
        }
        String name = finished.firstKey();
        List<String> unfinished =
                nodesOf(name, false).stream()
                        .map(node -> metaOf(node, name).locationOf(NodeBackup.MANIFEST))
                        .toList();
        if (!unfinished.isEmpty()) {
            String problem =
                    "The backup "
                            + name
                            + " is unfinished: "
                            + String.join(" and ", unfinished)
                            + (unfinished.size() == 1 ? " is" : " are")
                            + " missing.";
            if (nodesOf(name, true).isEmpty()) {
                throw new SstkitException(
                        problem + "\nWait for it, or name another with --backup.");
            }
            if (!acceptMissing) {
                throw new SstkitException(
                        problem
                                + "\nWait for it, or name another with --backup. To go on with the nodes that have finished, give --accept-missing.");
            }
            warnings.add(problem);
        }
        return nodesOf(name, true).stream().map(node -> new NodeBackup(node, name)).toList();
    }

    /** Medusa writes the schema first and the manifest last. */
    private void find(@Nullable String wanted) {
        for (SourceLayout.BackupNode node : nodes) {
            for (String name : node.folder().list().folders()) {
                if (wanted == null ? !name.equals(NodeBackup.DATA) : name.equals(wanted)) {
                    boolean done = metaOf(node, name).exists(NodeBackup.MANIFEST);
                    finished.computeIfAbsent(name, key -> new LinkedHashMap<>()).put(node, done);
                }
            }
        }
    }

    private List<SourceLayout.BackupNode> nodesOf(String backup, boolean done) {
        return finished.getOrDefault(backup, Map.of()).entrySet().stream()
                .filter(node -> node.getValue() == done)
                .map(Map.Entry::getKey)
                .toList();
    }

    private String describe(String backup) {
        int unfinished = nodesOf(backup, false).size();
        return "%s (%s%s)"
                .formatted(
                        backup,
                        Human.count(nodesOf(backup, true).size() + unfinished, "node"),
                        unfinished == 0 ? "" : ", " + unfinished + " unfinished");
    }

    private static Folder metaOf(SourceLayout.BackupNode node, String backup) {
        return node.folder().child(backup).child(NodeBackup.META);
    }
}

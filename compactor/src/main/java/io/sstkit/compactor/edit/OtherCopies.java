package io.sstkit.compactor.edit;

import io.sstkit.compactor.filter.RowSelection;
import io.sstkit.compactor.job.InPlace;
import io.sstkit.compactor.job.RewriteJob;
import io.sstkit.compactor.job.RewriteResult;
import io.sstkit.compactor.job.RewriteSource;
import io.sstkit.compactor.merge.Transforms;
import io.sstkit.compactor.step.Effect;
import io.sstkit.compactor.step.Effects;
import io.sstkit.compactor.step.StepContext;
import io.sstkit.core.error.SstkitException;
import io.sstkit.core.row.ForwardingCursor;
import io.sstkit.core.row.RowCursor;
import io.sstkit.core.row.Scan;
import io.sstkit.format.sstable.SSTable;
import io.sstkit.format.sstable.Table;
import io.sstkit.format.sstable.TableName;
import io.sstkit.format.version.Component;
import io.sstkit.format.version.Descriptor;
import io.sstkit.storage.Folder;
import io.sstkit.storage.Locations;
import io.sstkit.table.SourceOptions;
import io.sstkit.table.TableSource;
import io.sstkit.table.directory.DirectorySnapshot;
import io.sstkit.table.directory.Outbox;
import io.sstkit.table.purge.TopicBound;
import io.sstkit.writer.publish.TableWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Finds the places that still hold what a rewrite drops: snapshots, backups, batches and more. */
record OtherCopies(List<RowSelection> selections) {
    static boolean dropsAnything(Effects effects) {
        return effects.count(Effect.PARTITIONS_DROPPED)
                        + effects.count(Effect.ROWS_DROPPED)
                        + effects.count(Effect.RANGE_BOUNDS_DROPPED)
                        + effects.count(Effect.DEAD_VALUES_ERASED)
                > 0;
    }

    /** The folders in which a node keeps a table's legacy secondary indexes, as SSTables. */
    static List<Folder> nodeIndexesIn(Folder table) {
        return table.list().folders().stream()
                .filter(name -> name.startsWith("."))
                .map(table::child)
                .filter(Component::hasDataIn)
                .toList();
    }

    /** What holds it in the source of a job that has run. */
    List<String> inSource(RewriteJob job, RewriteResult result, boolean dryRun) {
        boolean inPlace = job.destination() instanceof InPlace;
        if (inPlace && !dryRun) {
            return replacedButNotDeleted(job.source().copies().get(0).folder(), result);
        }
        boolean dropped = dropsAnything(result.effects());
        if (dropped ? inPlace : !holdsOlderVersions(job.source())) {
            return List.of();
        }
        String how = dropped ? "which stays as it is" : "in versions that a rewrite leaves out";
        return job.source().copies().stream()
                .map(copy -> copy.name() + " (the source, " + how + ")")
                .toList();
    }

    /** The edits see only what wins the merge, and so miss what was overwritten or deleted. */
    private boolean holdsOlderVersions(RewriteSource source) {
        SourceOptions allVersions = source.options().withAsOf(null);
        try (TableSource files = new RewriteSource(source.copies(), allVersions, false).open()) {
            return anySSTableHolds(files.table());
        }
    }

    private static List<String> replacedButNotDeleted(Folder table, RewriteResult result) {
        return result.before().sstables().stream()
                .filter(name -> !result.after().sstables().contains(name))
                .filter(name -> table.exists(name + "-Data.db"))
                .map(
                        name ->
                                name
                                        + " in "
                                        + table.location()
                                        + " (replaced, but still being read; the next command that writes there deletes it once the reader has ended)")
                .toList();
    }

    /** Reads each place beside the source, up to the first thing that would be dropped from it. */
    List<String> beside(TableSource source) {
        Map<String, Folder> candidates = new LinkedHashMap<>();
        List<String> found = new ArrayList<>();
        for (TableSource.Copy copy : source.copies()) {
            foldersNear(copy, source)
                    .forEach(folder -> candidates.putIfAbsent(folder.location(), folder));
            for (Folder disk : disksOf(copy)) {
                for (Folder index : nodeIndexesIn(TableName.homeOf(disk))) {
                    found.add(index.location() + " (a node's index, not checked)");
                }
            }

            Folder rejects = DirectorySnapshot.attachmentsOf(copy.snapshot().folder());
            if (rejects.exists() && !rejects.list().files().isEmpty()) {
                found.add(rejects.location() + " (rejected records, not checked)");
            }
            TopicBound.of(copy.snapshot().state())
                    .byTopic()
                    .keySet()
                    .forEach(topic -> found.add("the Kafka topic " + topic + " (not checked)"));
        }
        source.copies().forEach(copy -> candidates.remove(copy.snapshot().folder().location()));
        for (Folder folder : candidates.values()) {
            try {
                if (holds(folder, source)) {
                    found.add(folder.location());
                }
            } catch (SstkitException e) {
                String why = e.getMessage().lines().findFirst().orElse("");
                found.add(folder.location() + " (not checked: " + why + ")");
            }
        }
        return found;
    }

    private static List<Folder> disksOf(TableSource.Copy copy) {
        if (!copy.location().origin().isView()) {
            return List.of(copy.snapshot().folder());
        }
        return copy.snapshot().sstables().stream()
                .map(Descriptor::storedIn)
                .distinct()
                .map(Path::of)
                .filter(Locations::isLocal)
                .map(Locations::folder)
                .toList();
    }

    private static List<Folder> foldersNear(TableSource.Copy copy, TableSource source) {
        List<Folder> folders = new ArrayList<>();
        for (Folder disk : disksOf(copy)) {
            Folder home = TableName.homeOf(disk);
            if (!home.location().equals(disk.location())) {
                folders.add(home);
            }
            folders.addAll(TableName.archivesOf(home));
        }
        for (String location : copy.snapshot().outboxes()) {
            Folder outbox = Locations.folder(location);
            if (outbox.exists()) {
                for (Folder batch : new Outbox(outbox).batches()) {
                    folders.add(TableWriter.folderIn(batch, source.table().schema()));
                }
            }
        }
        return folders;
    }

    private boolean holds(Folder folder, TableSource source) {
        if (!folder.exists() || folder.list().files().isEmpty()) {
            return false;
        }
        SourceOptions options =
                SourceOptions.DEFAULT.withSchema(source.declaredSchema()).withAcceptMissing(true);
        try (TableSource other = TableSource.open(folder, options)) {
            Table table = other.table();
            return anySSTableHolds(table)
                    || (table.sstables().size() > 1 && holds(table, table.sstables()));
        }
    }

    /** Each SSTable counts by itself, since a merge hides the older versions that it holds. */
    private boolean anySSTableHolds(Table table) {
        return table.sstables().stream().anyMatch(sstable -> holds(table, List.of(sstable)));
    }

    private boolean holds(Table table, List<SSTable> sstables) {
        StepContext context = new StepContext(table);
        RowCursor untilFound =
                new ForwardingCursor(table.cursor(sstables, Scan.ALL, Table.DEFAULT_READ_AHEAD)) {
                    @Override
                    public boolean nextPartition() {
                        return !dropsAnything(context.effects()) && source.nextPartition();
                    }

                    @Override
                    public boolean nextRow() {
                        return !dropsAnything(context.effects()) && source.nextRow();
                    }
                };
        try (RowCursor rows = Transforms.apply(List.copyOf(selections), untilFound, context)) {
            for (boolean more = rows.nextPartition(); more; ) {
                more = rows.nextRow() || rows.nextPartition();
            }
        }
        return dropsAnything(context.effects());
    }
}

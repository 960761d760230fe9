package io.sstkit.table.catalog;

import io.sstkit.core.display.Human;
import io.sstkit.core.display.Printable;
import io.sstkit.core.error.InvalidRequestException;
import io.sstkit.core.ring.Placement;
import io.sstkit.core.schema.TableSchema;
import io.sstkit.format.sstable.TableName;
import io.sstkit.storage.Folder;
import io.sstkit.table.CopyLocation;
import io.sstkit.table.SourceOptions;
import io.sstkit.table.TableSource;
import io.sstkit.table.node.NodeRing;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The tables in some sources, at the moment that the options choose. It never writes, and holds no
 * file open.
 *
 * <pre>{@code
 * Catalog catalog = Catalog.of(List.of(CopyLocation.of(bucket)), options.withBackup("monday"));
 * try (TableSource orders = catalog.table("shop.orders").open()) { ... }
 * }</pre>
 */
public final class Catalog {
    private static final int MAX_LISTED = 200;

    /** Those of Cassandra, DSE and ScyllaDB. A user may call a keyspace system_logs. */
    private static final String SYSTEM_KEYSPACES =
            "system(_(auth|auth_v2|schema|distributed|distributed_everywhere|traces|views|virtual_schema|cluster_metadata|accord|backups|replicated_keys))?"
                    + "|dse_(system|system_local|security|leases|perf|analytics|insights|insights_local)|solr_admin";

    private final List<CopyLocation> sources;
    private final SourceOptions options;

    /** The table directories as the user named them, and as the copies that they stand for. */
    private final List<CopyLocation> givenDirectories;

    private final List<CopyLocation> directories;
    private final List<ReplicaTables> replicas = new ArrayList<>();
    private final List<String> accepted = new ArrayList<>();
    private final SortedSet<TableName> names = new TreeSet<>();
    private final boolean needsWholeRing;
    private @Nullable SourceRing ring;

    private Catalog(List<CopyLocation> sources, SourceOptions options) {
        this.sources = List.copyOf(sources);
        this.options = options;
        SourceLayout sorted = new SourceLayout(sources);
        if (options.backup() != null && sorted.backupNodes.isEmpty()) {
            throw new InvalidRequestException(
                    "The backup "
                            + options.backup()
                            + " is asked for, but "
                            + where()
                            + " is no Medusa backup.\nGive the folder that holds a folder for each node, with any prefix.");
        }
        if (options.snapshot() != null
                && sorted.disks.isEmpty()
                && sorted.tableDirectories.isEmpty()) {
            throw new InvalidRequestException(
                    where()
                            + " is a Medusa backup, which has no snapshots.\nChoose the moment with --backup.");
        }
        needsWholeRing = sorted.hasWholeBackup && !options.acceptMissing();
        directories = TableDirectories.resolve(sorted.tableDirectories, options.snapshot());
        givenDirectories = sorted.tableDirectories;
        if (!sorted.disks.isEmpty() || !sorted.backupNodes.isEmpty()) {
            addReplicas(sorted);
        }
    }

    private void addReplicas(SourceLayout sorted) {
        for (NodeDisks node : NodeDisks.group(sorted.disks, options.snapshot())) {
            NodeData data = new NodeData(node, keyspace -> sorted.covers(node, keyspace), options);
            if (options.snapshot() != null && data.tables().isEmpty()) {
                throw noSuchSnapshot(
                        node.first().folder.location() + " has no snapshot " + options.snapshot(),
                        data.folders());
            }
            replicas.add(data);
        }
        replicas.addAll(Backups.open(sorted.backupNodes, options, accepted));
        replicas.forEach(replica -> names.addAll(replica.tables()));
    }

    /** Each source is a table directory, a snapshot, a data directory or a Medusa backup. */
    public static Catalog of(List<CopyLocation> sources, SourceOptions options) {
        return new Catalog(sources, options);
    }

    public static Catalog ofPaths(List<Path> sources, SourceOptions options) {
        List<CopyLocation> locations = new ArrayList<>();
        for (Path source : sources) {
            locations.add(CopyLocation.of(source));
        }
        return of(locations, options);
    }

    public static boolean isSystem(String keyspace) {
        return keyspace.matches(SYSTEM_KEYSPACES);
    }

    /** Whether this is one of a node's data directories or a backup, and surely nothing else. */
    public static boolean isNodeOrBackup(CopyLocation source) {
        SourceLayout layout = new SourceLayout(List.of(source));
        return !layout.backupNodes.isEmpty() || layout.disks.stream().anyMatch(Disk::isOfNode);
    }

    /** The CQL that makes these tables, with their keyspaces, types and indexes. */
    public static String scriptOf(List<CatalogTable> tables) {
        return TableSchema.toCql(tables.stream().map(CatalogTable::schema).toList());
    }

    public SourceOptions options() {
        return options;
    }

    /** Whether all sources are Medusa backups. */
    public boolean isBackup() {
        return directories.isEmpty() && replicas.stream().allMatch(NodeBackup.class::isInstance);
    }

    /** Whether every source is the directory of a table, so that there is nothing to choose. */
    public boolean isOneTable() {
        return replicas.isEmpty();
    }

    /** The tables and views outside the system keyspaces, in the order of their names. */
    public List<CatalogTable> tables() {
        return all().stream()
                .filter(table -> isOneTable() || !isSystem(table.name().keyspace()))
                .toList();
    }

    private List<CatalogTable> all() {
        SortedMap<TableName, List<CopyLocation>> named = new TreeMap<>();
        names.forEach(name -> named.put(name, new ArrayList<>()));
        directories.forEach(
                it -> named.computeIfAbsent(nameOf(it), key -> new ArrayList<>()).add(it));
        List<CatalogTable> tables = new ArrayList<>();
        named.forEach((name, given) -> tables.add(tableOf(name, given)));
        return tables;
    }

    private TableName nameOf(CopyLocation directory) {
        try (TableSource source = TableSource.open(directory, options)) {
            TableSchema schema = source.declaredSchema();
            return schema == null
                    ? TableName.of(directory.folder())
                    : new TableName(schema.keyspace(), schema.name());
        }
    }

    private CatalogTable tableOf(TableName name, List<CopyLocation> given) {
        return new CatalogTable(
                name,
                given,
                replicas,
                isOneTable() ? options : options.withTable(null),
                needsWholeRing ? ring() : null);
    }

    /** The table that the options name, or else the only one. */
    public CatalogTable table() {
        return table(null);
    }

    /**
     * One table. Every table directory among the sources counts as a copy of it.
     *
     * @param from {@code table} or {@code keyspace.table}, for when the options name none
     */
    public CatalogTable table(@Nullable String from) {
        return named(options.table() != null ? options.table() : from);
    }

    /** The same, whichever table the options name. With null, the only one. */
    public CatalogTable named(@Nullable String wanted) {
        if (isOneTable()) {
            return tableOf(TableName.of(directories.get(0).folder()), directories);
        }
        List<TableName> user = names.stream().filter(it -> !isSystem(it.keyspace())).toList();
        List<TableName> found = wanted == null ? user : matching(wanted, user, false);
        if (found.isEmpty() && wanted != null) {
            found = matching(wanted, names, false);
        }
        if (found.size() != 1) {
            throw noSingleTable(wanted, found, user);
        }
        return tableOf(found.get(0), directories);
    }

    /** The named tables, and all tables of the named keyspaces. With no name, {@link #tables()}. */
    public List<CatalogTable> select(List<String> wanted) {
        if (wanted.isEmpty()) {
            return tables();
        }
        List<CatalogTable> all = all();
        List<TableName> known = all.stream().map(CatalogTable::name).toList();
        List<TableName> user = known.stream().filter(it -> !isSystem(it.keyspace())).toList();
        Set<TableName> chosen = new HashSet<>();
        for (String name : wanted) {
            List<TableName> keyspace = matching(name.replaceFirst("\\.\\*$", ""), known, true);
            List<TableName> found = matching(name, name.contains(".") ? known : user, false);
            if (!keyspace.isEmpty() && !keyspace.containsAll(found)) {
                throw new InvalidRequestException(
                        "%s is both a keyspace and a table.\nWrite %s.* or %s."
                                .formatted(name, name, found.get(0).qualified()));
            }
            if (keyspace.isEmpty() && found.size() != 1) {
                throw noSingleTable(name, found, user);
            }
            chosen.addAll(keyspace.isEmpty() ? found : keyspace);
        }
        return all.stream().filter(table -> chosen.contains(table.name())).toList();
    }

    /** A name counts as it is written. Failing that, it is folded to lower case as CQL does. */
    private static List<TableName> matching(
            String wanted, Collection<TableName> tables, boolean byKeyspace) {
        StringJoiner folded = new StringJoiner(".");
        for (String word : wanted.split("\\.", -1)) {
            folded.add(word.startsWith("\"") ? word : word.toLowerCase(Locale.ROOT));
        }
        for (String spelling : List.of(wanted, folded.toString())) {
            String name = spelling.replace("\"", "");
            Function<TableName, String> part =
                    byKeyspace
                            ? TableName::keyspace
                            : name.contains(".") ? TableName::qualified : TableName::table;
            List<TableName> found =
                    tables.stream().filter(it -> name.equals(part.apply(it))).toList();
            if (!found.isEmpty()) {
                return found;
            }
        }
        return List.of();
    }

    private InvalidRequestException noSingleTable(
            @Nullable String wanted, List<TableName> found, List<TableName> user) {
        String advice = "\nName one as keyspace.table: with --table, or in a query's FROM.";
        if (found.size() > 1) {
            return new InvalidRequestException(
                    where()
                            + " holds several tables"
                            + (wanted == null ? "" : " called " + wanted)
                            + ":\n"
                            + listOf(found)
                            + advice);
        }
        String moment = options.snapshot() == null ? "" : " in the snapshot " + options.snapshot();
        String name = wanted == null ? "outside the system keyspaces" : wanted.replace("\"", "");
        String problem = where() + " holds no table " + name + moment + ".";
        List<TableFolder> folders = folders();
        List<TableName> elsewhen =
                wanted == null
                        ? List.of()
                        : matching(wanted, folders.stream().map(TableFolder::name).toList(), false);
        List<String> tags =
                tagsOf(folders.stream().filter(it -> elsewhen.contains(it.name())).toList());
        if (!tags.isEmpty()) {
            return new InvalidRequestException(
                    problem
                            + " These snapshots have it:\n"
                            + lines(tags)
                            + "\nName one with --snapshot.");
        }
        return new InvalidRequestException(
                user.isEmpty() ? problem : problem + " It has:\n" + listOf(user) + advice);
    }

    static InvalidRequestException noSuchSnapshot(String problem, List<TableFolder> folders) {
        List<String> tags = tagsOf(folders);
        return new InvalidRequestException(
                problem
                        + (tags.isEmpty()
                                ? ". There are no snapshots."
                                : ". The snapshots are:\n" + lines(tags)));
    }

    /** Every table's folder on every disk, those of dropped tables too. A backup has none. */
    public List<TableFolder> folders() {
        List<TableFolder> folders = new ArrayList<>(TableDirectories.foldersOf(givenDirectories));
        replicas.forEach(replica -> folders.addAll(replica.folders()));
        return folders;
    }

    /** Refuses an output folder that is a source, or lies in one. */
    public void requireOutside(Folder out) {
        for (Folder above = out; above != null; above = above.parent().orElse(null)) {
            String real = above.realLocation();
            for (CopyLocation source : sources) {
                if (source.realPath().equals(real)) {
                    throw new InvalidRequestException(
                            out.location()
                                    + " lies in the source "
                                    + source.name()
                                    + ", which is never written to.\nWrite to another directory.");
                }
            }
        }
    }

    /** The ring that the sources were part of. */
    public synchronized SourceRing ring() {
        if (ring == null) {
            List<NodeRing> views = new ArrayList<>();
            replicas.forEach(replica -> views.add(replica.ring()));
            for (CopyLocation directory : directories) {
                if (directory.origin() instanceof NodeDisks node) {
                    views.add(node.ring());
                }
            }
            ring = new SourceRing(views);
        }
        return ring;
    }

    /** Which copy holds which keys, if each is that of another node in the sources' own ring. */
    public Optional<Placement> placementOf(TableSource copies) {
        return isOneTable()
                ? Optional.empty()
                : ring().placementOf(copies, copies.table().schema());
    }

    /** What the user should know before trusting any answer, such as of a commit log. */
    public List<String> warnings() {
        Set<String> warnings = new LinkedHashSet<>(accepted);
        for (ReplicaTables replica : replicas) {
            warnings.addAll(replica.warnings());
        }
        for (CopyLocation directory : directories) {
            boolean isLive =
                    TableName.homeOf(directory.folder()).name().equals(directory.folder().name());
            if (isLive && directory.origin() instanceof NodeDisks node) {
                node.commitLogWarning().ifPresent(warnings::add);
            }
        }
        return List.copyOf(warnings);
    }

    /** Says which nodes of a backup's ring are absent, and which of those at hand lack a table. */
    public List<String> warningsOn(CatalogTable table) {
        if (isOneTable()) {
            return List.of();
        }
        List<String> warnings = new ArrayList<>();
        table.missingFolders().ifPresent(warnings::add);
        if (replicas.stream().anyMatch(NodeBackup.class::isInstance)
                && !ring().absentNodes().isEmpty()) {
            warnings.add(ring().gapIn(table.schema()).orElseGet(ring()::describeAbsent));
        }
        return warnings;
    }

    private String where() {
        return sources.size() == 1
                ? sources.get(0).name()
                : sources.get(0).name() + " with the other sources";
    }

    static List<String> tagsOf(List<TableFolder> folders) {
        return folders.stream()
                .flatMap(it -> it.snapshots().keySet().stream())
                .distinct()
                .sorted()
                .toList();
    }

    private static String listOf(List<TableName> tables) {
        return lines(tables.stream().map(TableName::qualified).toList());
    }

    /** One name a line, indented. */
    static String lines(List<String> names) {
        StringJoiner lines = new StringJoiner("\n");
        names.stream().limit(MAX_LISTED).forEach(name -> lines.add("  " + Printable.line(name)));
        if (names.size() > MAX_LISTED) {
            lines.add("  and " + Human.count(names.size() - MAX_LISTED) + " more");
        }
        return lines.toString();
    }
}

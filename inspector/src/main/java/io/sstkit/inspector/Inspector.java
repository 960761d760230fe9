package io.sstkit.inspector;

import static io.sstkit.core.error.InvalidRequestException.atLeast;

import io.sstkit.core.display.JsonObject;
import io.sstkit.core.display.Printable;
import io.sstkit.inspector.describe.Description;
import io.sstkit.inspector.diff.Diff;
import io.sstkit.inspector.dump.Dump;
import io.sstkit.inspector.dump.DumpOptions;
import io.sstkit.inspector.report.Form;
import io.sstkit.inspector.report.ReportJob;
import io.sstkit.inspector.survey.Survey;
import io.sstkit.inspector.tombstones.CensusReport;
import io.sstkit.inspector.verify.Verifier;
import io.sstkit.table.CopyLocation;
import io.sstkit.table.SourceOptions;
import io.sstkit.table.TableSource;
import io.sstkit.table.catalog.Catalog;
import io.sstkit.table.catalog.CatalogTable;
import java.io.OutputStream;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.OptionalInt;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Opens tables for reading, and writes the reports of the commands of the same names, in UTF-8. It
 * never changes a table, and leaves the streams open. A path is a table directory, any one file of
 * an SSTable, a snapshot, a node's data directory or a Medusa backup. Where it holds the copies of
 * several nodes, queries merge them, and reports on stored files take each in turn.
 *
 * <pre>{@code
 * boolean sound = new Inspector().json(true).verify(Path.of("data/sstkit/chat"), System.out);
 * }</pre>
 */
public final class Inspector {
    private static final int TOP = 5;

    private SourceOptions source = SourceOptions.DEFAULT;
    private List<Path> others = List.of();
    private @Nullable Clock clock;
    private OptionalInt graceSeconds = OptionalInt.empty();
    private Form form = Form.TEXT;
    private int threads = Runtime.getRuntime().availableProcessors();

    /** Starts with the defaults of the command line. */
    public Inspector() {}

    /** The table's CQL. Default: the directory's schema.cql, its node's schema, or the headers. */
    public Inspector schema(String cql) {
        source = source.withSchema(SourceOptions.Script.TEXT, cql);
        return this;
    }

    /** Which table of a source that has several, as {@code keyspace.table}. */
    public Inspector table(String name) {
        source = source.withTable(name);
        return this;
    }

    /** Reads the snapshot with this tag, and not the live files. */
    public Inspector snapshot(String tag) {
        source = source.withSnapshot(tag);
        return this;
    }

    /** Which Medusa backup to read, if the source has several. */
    public Inspector backup(String name) {
        source = source.withBackup(name);
        return this;
    }

    /** More sources to read with every path: the node's other disks, or other replicas. */
    public Inspector with(List<Path> sources) {
        others = List.copyOf(sources);
        return this;
    }

    /** Goes on without SSTables that a manifest lists. Deleted rows may then come back. */
    public Inspector acceptMissing(boolean accept) {
        source = source.withAcceptMissing(accept);
        return this;
    }

    /**
     * Reads tables as they were then: ignores later writes and deletions, and judges TTLs at that
     * instant. {@link TableReader#warnings()} says if older versions may already be gone.
     */
    public Inspector asOf(Instant instant) {
        source = source.withAsOf(instant);
        return this;
    }

    /** What reports judge TTLs and grace periods by. */
    public Inspector clock(Clock newClock) {
        clock = newClock;
        return this;
    }

    /** The grace period of tombstones. Default: as the schema says. */
    public Inspector gcGraceSeconds(int seconds) {
        graceSeconds = OptionalInt.of((int) atLeast("gcGraceSeconds", seconds, 0));
        return this;
    }

    /** Writes one JSON object a line, in place of text for people. */
    public Inspector json(boolean json) {
        form = json ? Form.JSON : Form.TEXT;
        return this;
    }

    /** Default: one for each core. */
    public Inspector threads(int count) {
        threads = (int) atLeast("threads", count, 1);
        return this;
    }

    /** Opens a source for queries. */
    public TableReader open(Path path) {
        return new TableReader(catalogOf(List.of(path)));
    }

    /** The tables of a source as {@code keyspace.table}, without those of system keyspaces. */
    public List<String> tables(Path path) {
        return catalogOf(List.of(path)).tables().stream().map(CatalogTable::toString).toList();
    }

    /** The CQL that makes the chosen table, or else all tables of a source. */
    public String schemaOf(Path path) {
        Catalog catalog = catalogOf(List.of(path));
        return Catalog.scriptOf(
                source.table() == null ? catalog.tables() : List.of(catalog.table()));
    }

    /** Writes the SSTables' metadata, and how large the partitions are. */
    public void describe(Path path, OutputStream out) {
        forEachCopy(
                path, copy -> new Description(job(copy, out), OptionalInt.of(TOP)).print(false));
    }

    /** Checks for damage and for missing SSTables, and returns true if there is none. */
    public boolean verify(Path path, OutputStream out) {
        List<Boolean> sound = new ArrayList<>();
        forEachCopy(
                path,
                copy ->
                        sound.add(
                                Verifier.run(
                                        job(copy, out), bytes -> {}, job(copy, out)::println)));
        return !sound.contains(false);
    }

    /** Writes where two or more copies of a table disagree, and returns in how many places. */
    public long diff(List<Path> copies, OutputStream out) {
        Catalog catalog = catalogOf(copies);
        try (TableSource table = Diff.open(catalog.table().copiesApart(), source)) {
            return new Diff(job(table, out))
                    .write(catalog, null, warning -> warn(warning, out))
                    .differences();
        }
    }

    /** Writes each SSTable as it is stored: a line for each row or, in JSON, each partition. */
    public void dump(Path path, OutputStream out) {
        DumpOptions.Layout layout =
                form == Form.JSON ? DumpOptions.Layout.JSON_LINES : DumpOptions.Layout.TEXT;
        try (TableSource table = catalogOf(List.of(path)).table().open()) {
            Dump.write(
                    table,
                    new DumpOptions(layout, List.of(), List.of(), false, false, now(), threads),
                    job(table, out)::write);
        }
    }

    /** Counts the tombstones of a directory, and says when and how they can go. */
    public void tombstones(Path directory, OutputStream out) {
        AtomicInteger number = new AtomicInteger();
        forEachCopy(
                directory,
                copy -> CensusReport.write(job(copy, out), false, TOP, number.incrementAndGet()));
    }

    /**
     * Writes what is wrong with the chosen table, or else with each table of a source, the worst
     * first, and then any warnings. Returns true if nothing is wrong.
     */
    public boolean survey(Path path, OutputStream out) {
        Catalog catalog = catalogOf(List.of(path));
        List<String> wanted = Stream.ofNullable(source.table()).toList();
        Set<String> warnings = new LinkedHashSet<>(catalog.warnings());
        Survey survey = Survey.of(catalog, wanted, now(), graceSeconds, threads, warnings::add);
        survey.print(form, line -> ReportJob.println(line, out));
        warnings.forEach(warning -> warn(warning, out));
        return !survey.hasFindings();
    }

    private void warn(String warning, OutputStream out) {
        String json = new JsonObject().put("warning", warning).toString();
        ReportJob.println(form == Form.JSON ? json : Printable.lines("warning: " + warning), out);
    }

    private Catalog catalogOf(List<Path> paths) {
        List<Path> all = new ArrayList<>(paths);
        all.addAll(others);
        return Catalog.ofPaths(all, source);
    }

    private void forEachCopy(Path path, Consumer<TableSource> report) {
        for (CopyLocation copy : catalogOf(List.of(path)).table().copiesApart()) {
            try (TableSource table = TableSource.open(copy, source)) {
                report.accept(table);
            }
        }
    }

    private ReportJob job(TableSource table, OutputStream out) {
        return new ReportJob(table, now(), graceSeconds, form, threads, out);
    }

    private Instant now() {
        return (clock != null ? clock : source.clock()).instant();
    }
}

package io.sstkit.inspector.survey;

import io.sstkit.core.display.Human;
import io.sstkit.core.display.Printable;
import io.sstkit.core.error.CorruptFileException;
import io.sstkit.core.error.InvalidRequestException;
import io.sstkit.core.error.SstkitException;
import io.sstkit.format.sstable.TableName;
import io.sstkit.format.version.Descriptor;
import io.sstkit.inspector.describe.WebPage;
import io.sstkit.inspector.report.Form;
import io.sstkit.inspector.report.Grid;
import io.sstkit.inspector.report.ReportJob;
import io.sstkit.inspector.report.Words;
import io.sstkit.inspector.survey.TableProblem.Kind;
import io.sstkit.storage.InterruptedWorkException;
import io.sstkit.storage.Readability;
import io.sstkit.table.CopyLocation;
import io.sstkit.table.TableSource;
import io.sstkit.table.catalog.Catalog;
import io.sstkit.table.catalog.CatalogTable;
import io.sstkit.table.catalog.TableFolder;
import java.io.OutputStream;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.function.Consumer;
import java.util.function.LongConsumer;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;

/** Every user table of a source, the worst first. One copy of one table is open at a time. */
public final class Survey {
    /** Starting threads for less data than this takes longer than reading it. */
    private static final long PARALLEL_BYTES = 1 << 20;

    /** A copy is read for damage, for its partitions and for its tombstones. */
    private static final int PASSES = 3;

    /** Hears of a survey while it runs. */
    public interface Listener {
        void warn(String warning);

        /** A copy of so many bytes is next. Returns what is told, from any thread, of each step. */
        default LongConsumer start(String table, long bytes) {
            return step -> {};
        }
    }

    private final Catalog catalog;
    private final Instant now;
    private final OptionalInt graceSeconds;
    private final int threads;
    private final Listener listener;
    private final List<SurveyedTable> tables = new ArrayList<>();
    private Readability readability = Readability.EVERYONE;

    private Survey(
            Catalog catalog,
            Instant now,
            OptionalInt graceSeconds,
            int threads,
            Listener listener) {
        this.catalog = catalog;
        this.now = now;
        this.graceSeconds = graceSeconds;
        this.threads = threads;
        this.listener = listener;
    }

    /**
     * Reads every table. One that is damaged or cannot be read gets a finding, and the others go
     * on.
     *
     * @param wanted the tables and keyspaces to read; none for all
     */
    public static Survey of(
            Catalog catalog,
            List<String> wanted,
            Instant now,
            OptionalInt graceSeconds,
            int threads,
            Listener listener) {
        Survey survey = new Survey(catalog, now, graceSeconds, threads, listener);
        survey.readAll(wanted);
        return survey;
    }

    private void readAll(List<String> wanted) {
        Map<TableName, List<TableFolder>> folders =
                catalog.folders().stream().collect(Collectors.groupingBy(TableFolder::name));
        for (CatalogTable listed : catalog.select(wanted)) {
            SurveyedTable table = new SurveyedTable(listed.name(), false);
            List<TableFolder> own = folders.remove(listed.name());
            attempt(table, () -> readCopies(listed.copiesApart(), table));
            attempt(table, () -> HeldSpace.addTo(table, own == null ? List.of() : own));
            if (table.isRead()) {
                attempt(table, () -> catalog.warningsOn(listed).forEach(listener::warn));
                attempt(table, () -> listed.differingIds().ifPresent(listener::warn));
            }
            tables.add(table);
        }
        folders.keySet().removeIf(name -> !wanted.isEmpty() && !wanted.contains(name.keyspace()));
        folders.forEach(this::addIfDropped);
        if (tables.isEmpty()) {
            throw new InvalidRequestException(
                    "The source holds no table outside the system keyspaces.\nGive all of a node's data directories, a Medusa backup or a table's directory.");
        }
        tables.sort(SurveyedTable.WORST_FIRST);
    }

    private void addIfDropped(TableName name, List<TableFolder> folders) {
        if (!Catalog.isSystem(name.keyspace()) && folders.stream().allMatch(TableFolder::dropped)) {
            SurveyedTable table = new SurveyedTable(name, true);
            attempt(table, () -> HeldSpace.addTo(table, folders));
            if (!table.problems().isEmpty()) {
                tables.add(table);
            }
        }
    }

    private void readCopies(List<CopyLocation> copies, SurveyedTable table) {
        for (int i = 0; i < copies.size(); i++) {
            CopyLocation copy = copies.get(i);
            String suffix = copies.size() == 1 ? "" : "-" + (i + 1);
            attempt(table, () -> read(copy, table, suffix));
        }
    }

    private void read(CopyLocation copy, SurveyedTable table, String suffix) {
        try (TableSource source = TableSource.open(copy, catalog.options().withTable(null))) {
            List<Descriptor> sstables = source.snapshot().sstables();
            readability = readability.and(Descriptor.readabilityOf(sstables));
            int used = source.dataBytes() < PARALLEL_BYTES ? 1 : threads;
            ReportJob job =
                    new ReportJob(
                            source,
                            now,
                            graceSeconds,
                            Form.TEXT,
                            used,
                            OutputStream.nullOutputStream());
            LongConsumer progress = listener.start(table.name(), source.dataBytes());
            new CopySurvey(job, table, suffix)
                    .run(listener::warn, bytes -> progress.accept(bytes / PASSES));
        }
    }

    private void attempt(SurveyedTable table, Runnable step) {
        try {
            step.run();
        } catch (InterruptedWorkException e) {
            throw e;
        } catch (SstkitException e) {
            // A wrong path or schema for the only table is the caller's mistake, and no finding.
            if (e instanceof InvalidRequestException
                    && catalog.isOneTable()
                    && catalog.tables().size() == 1) {
                throw e;
            }
            table.add(
                    e instanceof CorruptFileException ? Kind.DAMAGE : Kind.NOT_READ,
                    SstkitException.forCommand(e.getMessage()).replace('\n', ' '),
                    null);
        }
    }

    public boolean hasFindings() {
        return !tables.get(0).problems().isEmpty();
    }

    /** Who may read all of the SSTables, and so a report that quotes their keys. */
    public Readability readability() {
        return readability;
    }

    /** Gives each line, which is safe for a terminal, to the consumer. */
    public void print(Form form, Consumer<String> lines) {
        if (form == Form.JSON) {
            tables.forEach(table -> lines.accept(table.toJson().toString()));
            return;
        }
        overview().print(lines);
        for (SurveyedTable table : tables) {
            for (TableProblem problem : table.problems()) {
                lines.accept("");
                lines.accept(
                        Printable.line(
                                table.name()
                                        + ", "
                                        + Words.of(problem.kind().severity)
                                        + ": "
                                        + problem.text()));
                if (problem.command() != null) {
                    lines.accept("  " + Printable.line(problem.command()));
                }
            }
        }
    }

    /** One page with charts, which needs no other file. */
    public String toHtml() {
        WebPage page = new WebPage("Survey", "As of " + Words.second(now.getEpochSecond()));
        Map<String, String> tiles = new LinkedHashMap<>();
        tiles.put("tables", Human.count(tables.size()));
        tiles.put("findings", Human.count(sum(table -> table.problems().size())));
        tiles.put("on disk", Human.bytes(sum(table -> table.bytes)));
        tiles.put("freeable by compaction", Human.bytes(sum(table -> table.freeableBytes)));
        tiles.put("in snapshots and dropped tables", Human.bytes(sum(SurveyedTable::heldBytes)));
        page.tiles(tiles);
        page.grid(overview());
        if (hasFindings()) {
            page.grid(findings());
        }
        page.bars(
                "Largest tables", tables, SurveyedTable::name, table -> table.bytes, Human::bytes);
        page.bars(
                "Most tombstones",
                tables,
                SurveyedTable::name,
                table -> table.tombstones,
                Human::count);
        page.bars(
                "Most space to free",
                tables,
                SurveyedTable::name,
                table -> table.freeableBytes + table.heldBytes(),
                Human::bytes);
        return page.finish();
    }

    private Grid overview() {
        long troubled = tables.stream().filter(table -> !table.problems().isEmpty()).count();
        String all = Human.count(tables.size(), "table");
        Grid grid =
                new Grid(
                        troubled == 0
                                ? "No findings in " + all
                                : "Findings in " + troubled + " of " + all + ", the worst first",
                        2,
                        SurveyedTable.HEADERS);
        tables.forEach(table -> grid.add(table.toRow()));
        return grid;
    }

    private Grid findings() {
        Grid grid = new Grid("Findings", 4, List.of("table", "severity", "finding", "command"));
        for (SurveyedTable table : tables) {
            for (TableProblem problem : table.problems()) {
                grid.add(
                        table.name(),
                        Words.of(problem.kind().severity),
                        problem.text(),
                        problem.command() == null ? "" : problem.command());
            }
        }
        return grid;
    }

    private long sum(ToLongFunction<SurveyedTable> figure) {
        return tables.stream().mapToLong(figure).sum();
    }
}

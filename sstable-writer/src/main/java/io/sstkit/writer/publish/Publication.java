package io.sstkit.writer.publish;

import io.sstkit.core.error.MalformedValueException;
import io.sstkit.core.error.SstkitException;
import io.sstkit.core.row.Times;
import io.sstkit.format.directory.Provenance;
import io.sstkit.format.sstable.WrittenSSTable;
import io.sstkit.format.version.Descriptor;
import io.sstkit.storage.Readability;
import io.sstkit.table.directory.Change;
import io.sstkit.table.directory.Commit;
import io.sstkit.table.directory.DirectorySnapshot;
import io.sstkit.table.directory.Staging;
import io.sstkit.writer.mutation.WriteClock;
import io.sstkit.writer.mutation.WriteSpan;
import io.sstkit.writer.output.Routing;
import io.sstkit.writer.sort.Sorter;
import java.time.Clock;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One sort on its way into a table directory. Closing it unpublished leaves nothing behind. */
public final class Publication implements AutoCloseable {
    /**
     * What was published.
     *
     * @param sstables with their figures, in the order of {@link Commit#added}, which has their
     *     names
     * @param shares empty unless the data is divided; the commit is then the sum of theirs
     * @param rows with static rows. One that lies in several time windows counts once.
     * @param partitions counted in the same way
     */
    public record Result(
            Commit commit,
            List<WrittenSSTable> sstables,
            List<PublishedShare> shares,
            long rows,
            long partitions) {}

    /** A wait for the clock that is shorter than this is not worth a notice. */
    private static final long NOTICED_MICROS = 1_000_000;

    private final TableWriter table;
    private final WriteOptions options;
    private final WriteClock clock;
    private final StagedShares shares;
    private final Sorter sorter;
    private final boolean overwrites;

    /** What dated the load; null if the user or the records did. */
    private final @Nullable Clock dating;

    private @Nullable List<List<WrittenSSTable>> prepared;
    private int maxRanges;
    private long rows;
    private long partitions;
    private Consumer<String> notices = Publication::log;

    Publication(
            TableWriter table,
            WriteOptions options,
            WriteClock clock,
            @Nullable Clock dating,
            boolean overwrites) {
        this.overwrites = overwrites;
        this.table = table;
        this.options = options;
        this.maxRanges = options.threads();
        this.clock = clock;
        this.dating = dating;
        this.shares = table.stage();
        long toSort = options.memoryToSort(shares.areas().size());
        this.sorter =
                new Sorter(
                        options.withMemory(toSort).toSort(table.schema(), clock),
                        staging()::scratch);
    }

    private static void log(String notice) {
        System.getLogger(Publication.class.getName()).log(System.Logger.Level.INFO, notice);
    }

    /** Says where to tell of a wait for the clock. Default: the JDK's logging. */
    public void reportWaitsTo(Consumer<String> listener) {
        notices = listener;
    }

    /** Makes all output no more readable than this input. Call it before appending its rows. */
    public void limitTo(Readability input) {
        shares.areas().forEach(area -> area.limitTo(input));
    }

    /** Cuts the rows into at most so many token ranges, however many threads there are. */
    public void limitRanges(int most) {
        maxRanges = Math.min(maxRanges, most);
    }

    public WriteClock clock() {
        return clock;
    }

    /** Takes the mutations. */
    public Sorter sorter() {
        return sorter;
    }

    /** For attachments, such as a rejects file. With shares, it is that of the last. */
    public Staging staging() {
        return shares.areas().get(shares.areas().size() - 1);
    }

    /** The staging area of each share, for other processes to write to. */
    public StagedShares shares() {
        return shares;
    }

    /**
     * Writes all that the sorter holds and commits it with the schema, to the outbox too if there
     * is one. Call it once, when appending is over.
     *
     * @param extras adds state entries, attachments or provenance, just before the commit
     */
    public Result publish(Consumer<Change> extras) {
        List<List<WrittenSSTable>> written = prepare();
        if (!shares.isDivided()) {
            return new Result(
                    commit(WrittenSSTable.descriptors(written.get(0)), extras),
                    written.get(0),
                    List.of(),
                    rows,
                    partitions);
        }
        List<PublishedShare> published =
                commit(
                        written.stream().map(WrittenSSTable::descriptors).toList(),
                        sorter.tally().times(),
                        extras);
        List<Commit> commits = published.stream().map(PublishedShare::commit).toList();
        Commit sum =
                new Commit(
                        commits.stream().flatMap(commit -> commit.added().stream()).toList(),
                        commits.stream().mapToLong(Commit::bytesAdded).sum(),
                        commits.get(commits.size() - 1).attachments(),
                        Optional.empty());
        return new Result(
                sum, written.stream().flatMap(List::stream).toList(), published, rows, partitions);
    }

    /** Writes the SSTables of each share out of sight, so that {@link #publish} only commits. */
    public List<List<WrittenSSTable>> prepare() {
        if (prepared == null) {
            List<Routing.Route> routes = shares.routes(area -> options.outputTo(area, sorter));
            List<List<WrittenSSTable>> whole = writeWhole(routes);
            List<List<WrittenSSTable>> cut = new ArrayList<>();
            for (int i = 0; i < routes.size(); i++) {
                for (WrittenSSTable each : whole.get(i)) {
                    rows += each.stats().rows();
                    partitions += each.stats().partitionCount();
                }
                cut.add(options.cutByWindow(routes.get(i).output(), whole.get(i)));
            }
            prepared = cut;
        }
        return prepared;
    }

    private List<List<WrittenSSTable>> writeWhole(List<Routing.Route> routes) {
        try (BackfillRows source = new BackfillRows(sorter, table, clock.now(), options.memory())) {
            return shares.isDivided()
                    ? options.routing(routes).write(source)
                    : List.of(routes.get(0).output().write(source, maxRanges, options.threads()));
        }
    }

    /** The first half of {@link #publish}, for a caller without shares that will commit later. */
    public List<WrittenSSTable> write() {
        return prepare().get(0);
    }

    /** The second half of {@link #publish}, given what {@link #write} staged. */
    public Commit commit(List<Descriptor> staged, Consumer<Change> extras) {
        return commit(List.of(staged), sorter.tally().times(), extras).get(0).commit();
    }

    /**
     * Commits the staged SSTables of each share. All new data passes here, whoever wrote it.
     *
     * @param times those of the mutations that the SSTables were made from
     * @param extras adds to the change of the last share
     */
    public List<PublishedShare> commit(
            List<List<Descriptor>> staged, WriteSpan times, Consumer<Change> extras) {
        if (times.usesLoadTime() && dating != null) {
            awaitLoadTime(dating);
        }
        WriteGate gate = table.gate(overwrites);
        try {
            gate.guard(clock).admit(times);
        } catch (MalformedValueException e) {
            throw new SstkitException(
                    "Nothing more was published: a compaction ran meanwhile, and now "
                            + e.getMessage()
                            + ".",
                    e);
        }
        // A load that only rejected records keeps its time for them, unless that has yet to come.
        boolean takesTime =
                times.usesLoadTime()
                        || (dating != null
                                && clock.lastTime() < WriteGate.latestOf(dating) + NOTICED_MICROS);
        // A load of changes says as much of data elsewhere as one of deletions alone does.
        boolean beginsWithDeletions =
                gate.isFirstData() && (times.hasOnlyDeletions() || sorter.mayDeleteOtherRows());
        return shares.commit(
                staged,
                (change, index) -> {
                    if (overwrites) {
                        try (DirectorySnapshot old = table.sessions().get(index).snapshot()) {
                            change.remove(old.sstables()).forgetState();
                        }
                    }
                    if (index == staged.size() - 1) {
                        extras.accept(change);
                    }
                    if (beginsWithDeletions) {
                        change.from(Provenance.DELETIONS);
                    }
                    gate.record(
                            change.schema(table.schema()),
                            times,
                            takesTime ? clock.lastTime() : Times.NO_TIMESTAMP);
                });
    }

    /** Data from the future would beat what a cluster or a topic is given after the load. */
    private void awaitLoadTime(Clock wall) {
        long lead = clock.lastTime() - WriteGate.latestOf(wall);
        if (lead >= NOTICED_MICROS) {
            notices.accept(
                    "Waiting "
                            + TimeUnit.MICROSECONDS.toSeconds(lead)
                            + " s for the clock to pass the newest write time in the directory, so"
                            + " that this load wins.");
        }
        try {
            TimeUnit.MICROSECONDS.sleep(lead);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new SstkitException(
                    "Interrupted while waiting for the clock. Nothing was published.", e);
        }
    }

    @Override
    public void close() {
        try (shares) {
            sorter.close();
        }
    }
}

package io.sstkit.ingest.load;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.sstkit.core.error.InvalidRequestException;
import io.sstkit.core.error.SstkitException;
import io.sstkit.core.schema.TableSchema;
import io.sstkit.core.work.Closing;
import io.sstkit.format.directory.Provenance;
import io.sstkit.format.sstable.Table;
import io.sstkit.ingest.input.ChunkSource;
import io.sstkit.ingest.input.Input;
import io.sstkit.ingest.load.history.Markers;
import io.sstkit.ingest.load.history.NewFiles;
import io.sstkit.ingest.load.rejects.Mending;
import io.sstkit.ingest.load.rejects.OrderCheck;
import io.sstkit.ingest.load.rejects.Place;
import io.sstkit.ingest.load.rejects.RejectFiles;
import io.sstkit.ingest.mapping.Mapping;
import io.sstkit.ingest.mapping.RecordOperation;
import io.sstkit.storage.Folder;
import io.sstkit.storage.LocalFolder;
import io.sstkit.storage.Readability;
import io.sstkit.table.directory.Change;
import io.sstkit.table.directory.DirectorySnapshot;
import io.sstkit.table.purge.PurgeHorizon;
import io.sstkit.writer.mutation.WriteClock;
import io.sstkit.writer.mutation.WriteSpan;
import io.sstkit.writer.publish.Publication;
import io.sstkit.writer.publish.TableWriter;
import io.sstkit.writer.publish.WriteGate;
import io.sstkit.writer.sort.MutationBatch;
import io.sstkit.writer.sort.Sorter;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** One table's part in a load, from choosing its files to its commit. */
final class LoadRun implements AutoCloseable {
    private final LoadOptions options;
    final TableSchema schema;
    final FileTexts fileTexts;
    private final List<Folder> directories;
    private final List<String> warnings = new ArrayList<>();
    private final Optional<Mending> mending;
    private final Optional<NewFiles> newFiles;
    private final Map<Input, Long> namedTimes;
    private List<Input> inputs;
    private Map<Input, Place> late = Map.of();
    private long blanks;
    private long rejects;

    /** What takes the records. A dry run has only the sorter and the clock. */
    private record Output(
            Sorter sorter,
            WriteClock clock,
            @Nullable Publication load,
            @Nullable RejectFiles files) {}

    private @Nullable Output output;
    private @Nullable Timeline timeline;
    private @Nullable Folder dryScratch;

    /**
     * Chooses the inputs to read, and their order.
     *
     * @param directories those of the shares. The last has the state entries and the attachments
     */
    LoadRun(
            LoadOptions options,
            List<Input> given,
            TableSchema schema,
            List<Folder> directories,
            Map<String, String> state) {
        this.options = options;
        this.schema = schema;
        this.directories = directories;
        Folder attachments =
                DirectorySnapshot.attachmentsOf(directories.get(directories.size() - 1));
        mending =
                options.writeTime.isEmpty()
                        ? Optional.empty()
                        : Mending.of(given, options.writeTime.getAsLong(), attachments, state);
        Reading reading = options.reading;
        // Mended rejects are loaded with --timestamp, which there only names their load.
        if (options.writeTime.isPresent()
                && mending.isEmpty()
                && reading.mappings().stream().allMatch(Mapping::writesAtTtlStart)) {
            throw new InvalidRequestException(
                    "--timestamp would not count, since the field of --ttl-from is each record's write time.\nLeave out --timestamp, or map another write time with writetime(*).");
        }
        boolean deletes = reading.operation() == RecordOperation.DELETE;
        fileTexts = new FileTexts(reading.fileSources(), given);
        // Text in another encoding cannot be entered midway, nor can records that are counted.
        boolean resumes = reading.encoding().equals(UTF_8) && !reading.numbersRecords();
        Optional<Markers> markers = options.marker.map(Markers::new);
        newFiles =
                options.quietTime
                        .filter(quiet -> mending.isEmpty())
                        .map(
                                quiet ->
                                        new NewFiles.Rules(
                                                quiet,
                                                deletes,
                                                resumes,
                                                markers,
                                                fileTexts::joined))
                        .map(rules -> new NewFiles(given, state, rules));
        List<Input> chosen =
                mending.map(Mending::inputs).or(() -> newFiles.map(NewFiles::toLoad)).orElse(given);
        if (options.timeFromName && mending.isEmpty()) {
            if (options.writeTime.isPresent()) {
                throw new InvalidRequestException(
                        "give --timestamp or --timestamp-from-name, not both.");
            }
            List<Long> used = newFiles.map(NewFiles::namedTimes).orElse(List.of());
            namedTimes = NamedTimes.writeTimesOf(chosen, used, options.clock.instant());
            inputs = List.copyOf(namedTimes.keySet());
        } else {
            if (options.writeTime.isEmpty() && !options.acceptLate) {
                newFiles.ifPresent(NewFiles::refuseLateFiles);
                late = newFiles.map(NewFiles::lateByNumber).orElse(late);
            }
            namedTimes = Map.of();
            inputs = chosen;
        }
    }

    List<Input> inputs() {
        return inputs;
    }

    /** Whether the inputs are mended rejects of a load that this table took part in. */
    boolean knowsRejects() {
        return mending.filter(Mending::isKnown).isPresent();
    }

    /** Leaves this table out of the load. */
    void takeNothing() {
        inputs = List.of();
    }

    /** Takes the time that the tables which read the same inputs agree on, if there are several. */
    void begin(TableWriter table, OptionalLong agreedTime) {
        Publication load =
                agreedTime.isPresent() && writeTime().isEmpty()
                        ? table.beginLoadFrom(agreedTime.getAsLong(), options.clock)
                        : table.beginLoad(options.clock, writeTime());
        Reading reading = options.reading;
        RejectFiles files =
                new RejectFiles(
                        load.staging(),
                        load.clock().loadTime(),
                        reading.encoding(),
                        reading.skipLines());
        output = new Output(load.sorter(), load.clock(), load, files);
        load.reportWaitsTo(options.notes);
        inputs.stream()
                .map(Input::path)
                .filter(Objects::nonNull)
                .map(Readability::of)
                .forEach(load::limitTo);
    }

    /** Starts to check records, and will write nothing. */
    void beginDryRun(WriteGate gate) {
        WriteClock clock = gate.timesOfLoad(options.clock, writeTime());
        output =
                new Output(
                        new Sorter(options.output.toSort(schema, clock), this::dryScratch),
                        clock,
                        null,
                        null);
    }

    private synchronized Folder dryScratch() {
        dryScratch = dryScratch == null ? LocalFolder.temporary("sstkit-dry-run-") : dryScratch;
        return dryScratch;
    }

    /** Whether some records belong among those that the table already has. */
    private boolean isOutOfTurn() {
        return mending.isPresent() || !late.isEmpty();
    }

    private Output output() {
        return Objects.requireNonNull(output);
    }

    MutationBatch newBatch() {
        return output().sorter.newBatch();
    }

    /** Does most of {@link #append} ahead of it. For any thread. */
    void prepare(MutationBatch batch) {
        if (!options.dryRun) {
            batch.prepare();
        }
    }

    /** Takes the batch and clears it. For one thread at a time, as is {@link #reject}. */
    void append(MutationBatch batch, long itsBlanks) {
        blanks += itsBlanks;
        if (options.dryRun && !isOutOfTurn()) {
            output().sorter.countOnly(batch);
        } else {
            output().sorter.append(batch);
        }
    }

    void reject(Input input, ChunkSource source, String reason, byte[] record) {
        RejectFiles files = output().files;
        if (files != null) {
            files.add(input, source, reason, record);
        }
    }

    /** Checks all records together, once they are read. A real run writes them out of sight. */
    void prepare() {
        Timeline times = Objects.requireNonNull(timeline);
        output().sorter.finish();
        if (isOutOfTurn()) {
            checkOrder(output().sorter, times);
        }
        Publication load = output().load;
        if (load != null) {
            Objects.requireNonNull(output().files).finish(times.rejects);
            if (!inputs.isEmpty()) {
                load.prepare();
            }
        }
    }

    /** Publishes what was prepared. */
    LoadResult finish() {
        Publication load = output().load;
        return result(load == null || inputs.isEmpty() ? null : load.publish(this::recordIn));
    }

    private void recordIn(Change change) {
        Timeline times = Objects.requireNonNull(timeline);
        RejectFiles files = Objects.requireNonNull(output().files);
        files.attachTo(change);
        if (mending.isEmpty()) {
            files.recordLastTime(change, times.steps.lastTime());
        }
        Place whole = Place.among(output().clock.loadTime(), times.steps.lastTime());
        newFiles.ifPresent(
                each ->
                        each.recordIn(
                                change,
                                !namedTimes.isEmpty(),
                                input -> times.spans.getOrDefault(input, whole)));
    }

    private OptionalLong writeTime() {
        return namedTimes.isEmpty()
                ? options.writeTime
                : namedTimes.values().stream().mapToLong(Long::longValue).min();
    }

    /** Gives the records their write times, once all are read. */
    void endReading(ChunkQueue chunks, Rejects bad) {
        Sorter sorter = output().sorter;
        WriteClock clock = output().clock;
        bad.checkShare(sorter.tally().mutations());
        rejects = bad.count;
        warnings.addAll(chunks.notes());
        warnings.addAll(bad.firstReasons);
        timeline = new Timeline(clock.loadTime());
        for (InputCursor input : chunks.inputs()) {
            Place overtaking = late.get(input.input);
            if (mending.isPresent()) {
                timeline.add(input, mending.get());
            } else if (overtaking != null) {
                timeline.addLate(input, overtaking);
            } else {
                long earliest = namedTimes.getOrDefault(input.input, clock.loadTime());
                timeline.add(input, earliest, options.writeTime.isPresent());
            }
        }
        WriteSpan times = sorter.tally().times();
        if (namedTimes.size() > 1 && times.usesLoadTime() && times.newest() > clock.loadTime()) {
            // The merge ranks such a record above all that have no time, whatever their files'
            // dates.
            throw new InvalidRequestException(
                    "some records have write times of their own, which --timestamp-from-name cannot"
                            + " weigh against the dates of several files. Nothing was loaded.\n"
                            + "Load the files one at a time.");
        }
        clock.settleIn(timeline.steps);
    }

    private void checkOrder(Sorter given, Timeline timeline) {
        List<Table> stored = new ArrayList<>();
        try {
            boolean isAllStored = !options.shipping.keepsNoCopy();
            for (Folder directory : directories.stream().filter(Folder::exists).toList()) {
                try (DirectorySnapshot now = DirectorySnapshot.of(directory)) {
                    isAllStored &=
                            now.provenance() != Provenance.ALTERED && now.missing().isEmpty();
                    // A late file would also revive a row whose deletion has been purged.
                    long purged = PurgeHorizon.of(now.state()).timestamp();
                    isAllStored &=
                            late.values().stream().allMatch(times -> times.doubtFrom() > purged);
                    stored.add(Table.open(now.sstables(), schema));
                }
            }
            Optional<String> keys =
                    new OrderCheck(schema, timeline.outOfTurn, stored, isAllStored, late.isEmpty())
                            .keysInDoubt(given);
            if (keys.isPresent()) {
                throw outOfOrder(keys.get(), isAllStored ? "has" : "is not all here, and may have");
            }
        } finally {
            Closing.all(stored, Table::close);
        }
    }

    private SstkitException outOfOrder(String keys, String has) {
        if (late.isEmpty()) {
            return new SstkitException(
                    "the place of the mended records for these keys cannot be told: "
                            + keys
                            + ". The table "
                            + has
                            + " other records for them that may be earlier or later, so nothing was"
                            + " loaded.\nIf records were added to the rejects, removed or moved, undo"
                            + " that. Or load the others without these, and then these as the latest"
                            + " by leaving out --timestamp.");
        }
        return new SstkitException(
                late.keySet().iterator().next().name()
                        + (late.size() == 1
                                ? ""
                                : ", or another of " + late.size() + " such files,")
                        + " is late: later files of its series are already loaded. The table "
                        + has
                        + " their records for these keys, which it would overwrite: "
                        + keys
                        + ". Nothing was loaded.\nTo load it as the latest, give --accept-late. Or load the whole series into a new --out.");
    }

    private LoadResult result(Publication.@Nullable Result published) {
        RejectFiles files = output().files;
        List<String> rejectsFiles = files == null ? List.of() : files.names();
        Map<String, String> attached =
                published == null ? Map.of() : published.commit().attachments();
        return new LoadResult(
                schema.cqlName(),
                new LoadResult.Files(
                        inputs.stream().map(Input::name).toList(),
                        newFiles.map(NewFiles::skipped).orElse(List.of()),
                        newFiles.map(NewFiles::copies).orElse(Map.of()),
                        newFiles.map(NewFiles::waiting).orElse(List.of())),
                new LoadResult.Rejected(
                        rejects,
                        rejectsFiles.stream()
                                .map(name -> attached.getOrDefault(name, name))
                                .toList(),
                        Optional.ofNullable(attached.get(RejectFiles.REASONS))),
                blanks,
                output().clock.loadTime(),
                new LoadResult.Details(output().sorter.tally(), Optional.ofNullable(published)),
                warnings);
    }

    @Override
    public void close() {
        if (dryScratch != null) {
            output().sorter.close();
            dryScratch.deleteRecursively();
        }
        Publication load = output == null ? null : output.load;
        if (load != null) {
            try (load) {
                Objects.requireNonNull(output().files).close();
            }
        }
    }
}

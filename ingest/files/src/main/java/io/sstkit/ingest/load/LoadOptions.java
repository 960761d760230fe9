package io.sstkit.ingest.load;

import static io.sstkit.core.error.InvalidRequestException.wrongValue;

import io.sstkit.core.api.Internal;
import io.sstkit.core.ring.Ring;
import io.sstkit.core.schema.SchemaParser;
import io.sstkit.core.schema.TableSchema;
import io.sstkit.core.token.Partitioner;
import io.sstkit.ingest.JobBuilder;
import io.sstkit.ingest.ShippingOptions;
import io.sstkit.ingest.input.ErrorLimit;
import io.sstkit.ingest.input.ProgressListener;
import io.sstkit.writer.mutation.WriteTime;
import io.sstkit.writer.output.Share;
import io.sstkit.writer.publish.WriteOptions;
import io.sstkit.writer.sort.Sorter;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * What a {@link LoadJob} writes, and how. Immutable. Each option is named after that of {@code
 * sstkit load}, by which messages call it: {@code --max-errors} is {@link Builder#maxErrors}.
 */
@SuppressWarnings({"InvalidBlockTag", "exports"}) // For the internal members.
public final class LoadOptions {
    final List<TableSchema> tables;
    final Reading reading;
    final WriteOptions output;

    /** Those of each table; none without a ring. */
    final List<List<Share>> shares;

    final ShippingOptions shipping;
    final ErrorLimit errors;
    final Clock clock;
    final OptionalLong writeTime;
    final boolean timeFromName;

    /** Present if each file is loaded only once. */
    final Optional<Duration> quietTime;

    final Optional<String> marker;
    final Optional<Path> moveTo;
    final boolean acceptLate;
    final boolean compact;
    final boolean dryRun;
    final Consumer<String> notes;
    final ProgressListener progress;

    private LoadOptions(Builder from) {
        JobBuilder.Settings job = from.settings();
        tables = job.tables();
        reading = from.input.reading(tables, from.columnOrder, from.timeFromName);
        output = job.output();
        shares = tables.stream().map(from.shares).toList();
        shipping = job.shipping();
        errors = from.errors;
        clock = job.clock();
        writeTime = from.writeTime;
        timeFromName = from.timeFromName;
        marker = from.marker;
        moveTo = from.moveTo;
        boolean loadsOnce = from.skipLoaded || marker.isPresent() || moveTo.isPresent();
        quietTime = loadsOnce ? Optional.of(from.quietTime) : Optional.empty();
        acceptLate = from.acceptLate;
        compact = from.compact;
        dryRun = from.dryRun;
        notes = from.notes;
        progress = from.progress;
        tables.forEach(Sorter::requireWritable);
        // A mapping that does not fit is refused before anything is touched.
        reading.binder(tables, clock);
    }

    /**
     * Starts the options for loading a table.
     *
     * @param schema one CREATE TABLE, after the CREATE TYPE of each type that it uses
     */
    public static Builder builder(String schema) {
        return builder(
                SchemaParser.parse(schema),
                () -> SchemaParser.declaredColumns("schema", schema, null, null));
    }

    /**
     * For a schema that has been parsed.
     *
     * @hidden
     */
    @Internal
    public static Builder builder(TableSchema schema, Supplier<List<String>> columnOrder) {
        return new Builder(schema, columnOrder);
    }

    /**
     * False if records take something from their file, which a rejects file would not give them.
     *
     * @hidden
     */
    @Internal
    public boolean loadsMendedRejects() {
        return reading.fileSources().isEmpty();
    }

    /** Each method changes this object and returns it. */
    public static final class Builder extends JobBuilder<Builder> {

        private final Supplier<List<String>> columnOrder;
        private InputOptions input = new InputOptions();
        private Function<TableSchema, List<Share>> shares = table -> List.of();
        private ErrorLimit errors = ErrorLimit.NONE;
        private OptionalLong writeTime = OptionalLong.empty();
        private boolean timeFromName;
        private boolean skipLoaded;
        private Duration quietTime = Duration.ofSeconds(2);
        private Optional<String> marker = Optional.empty();
        private Optional<Path> moveTo = Optional.empty();
        private boolean acceptLate;
        private boolean compact;
        private boolean dryRun;
        private Consumer<String> notes = note -> {};
        private ProgressListener progress = new ProgressListener() {};

        private Builder(TableSchema schema, Supplier<List<String>> columnOrder) {
            table(schema);
            this.columnOrder = columnOrder;
        }

        /** How the inputs are read. Default: as their names and first bytes show. */
        public Builder input(InputOptions options) {
            input = options;
            return this;
        }

        /** Sets bad records aside: a count, a share such as {@code 1%}, or {@code unlimited}. */
        public Builder maxErrors(String limit) {
            errors = ErrorLimit.parse(limit);
            return this;
        }

        /** The write time in microseconds since 1970. Default: the time of the load. */
        public Builder timestamp(long micros) {
            writeTime = OptionalLong.of(WriteTime.parse("--timestamp", Long.toString(micros)));
            return this;
        }

        /** Whether each file is written at the date in its name, in UTC. */
        public Builder timestampFromName(boolean fromName) {
            timeFromName = fromName;
            return this;
        }

        /** Whether files that the directory has been given before are passed over. */
        public Builder skipLoaded(boolean skips) {
            skipLoaded = skips;
            return this;
        }

        /** With {@link #skipLoaded}, how long a file must be unchanged. Default: 2 seconds. */
        public Builder quietTime(Duration time) {
            quietTime = time;
            return this;
        }

        /** With {@link #skipLoaded}, whether a late file is loaded as the latest. */
        public Builder acceptLate(boolean accepts) {
            acceptLate = accepts;
            return this;
        }

        /** Has files wait for a marker, such as _SUCCESS. It implies {@link #skipLoaded}. */
        public Builder waitFor(String name) {
            if (name.isEmpty() || name.contains("/")) {
                throw wrongValue("--wait-for", name, "a file's name, such as _SUCCESS");
            }
            marker = Optional.of(name);
            return this;
        }

        /** Moves files into a folder once they are published. It implies {@link #skipLoaded}. */
        public Builder moveTo(Path folder) {
            moveTo = Optional.of(folder);
            return this;
        }

        /** Whether the directory is compacted after a load that added to it. */
        public Builder compact(boolean compacts) {
            compact = compacts;
            return this;
        }

        /** Whether the inputs are only checked. */
        public Builder dryRun(boolean onlyChecks) {
            dryRun = onlyChecks;
            return this;
        }

        /**
         * Writes a folder for each node, given the output of {@code nodetool ring}. The schema must
         * have its CREATE KEYSPACE.
         */
        public Builder ring(String nodetoolRing) {
            Ring ring = Ring.parse("ring", nodetoolRing);
            shares = table -> Share.of(table.placeOn(ring, null, Partitioner.MURMUR3));
            return this;
        }

        /** Hears of waits and retries, and the output of the shipping command, on any thread. */
        public Builder log(Consumer<String> listener) {
            notes = listener;
            return this;
        }

        /**
         * Divides each table among nodes.
         *
         * @hidden
         */
        @Internal
        public Builder shares(Function<TableSchema, List<Share>> nodes) {
            shares = nodes;
            return this;
        }

        /**
         * For the command's progress bar.
         *
         * @hidden
         */
        @Internal
        public Builder progress(ProgressListener listener) {
            progress = listener;
            return this;
        }

        /** Refuses options that do not fit each other or the table. */
        public LoadOptions build() {
            return new LoadOptions(this);
        }
    }
}

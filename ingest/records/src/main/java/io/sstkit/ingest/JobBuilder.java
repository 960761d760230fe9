package io.sstkit.ingest;

import io.sstkit.core.api.Internal;
import io.sstkit.core.error.InvalidRequestException;
import io.sstkit.core.schema.SchemaParser;
import io.sstkit.core.schema.TableSchema;
import io.sstkit.format.version.Version;
import io.sstkit.writer.publish.WriteOptions;
import java.time.Clock;
import java.util.ArrayList;
import java.util.List;

/**
 * What the builders of a load and of a consumer share: the tables, and how their SSTables are
 * written. Each method changes this object and returns it.
 *
 * @param <B> the builder's own type
 */
@SuppressWarnings({"InvalidBlockTag", "exports"}) // For the internal members.
public abstract class JobBuilder<B extends JobBuilder<B>> {
    private static final int MAX_THREADS = 1024;

    /**
     * What has been set.
     *
     * @hidden
     */
    @Internal
    public record Settings(
            List<TableSchema> tables, WriteOptions output, ShippingOptions shipping, Clock clock) {}

    private final List<TableSchema> tables = new ArrayList<>();
    private WriteOptions output = WriteOptions.defaults();
    private ShippingOptions shipping = ShippingOptions.NONE;
    private Clock clock = Clock.systemUTC();

    /** Starts with the defaults. */
    protected JobBuilder() {}

    @SuppressWarnings("unchecked")
    private B self() {
        return (B) this;
    }

    /** Adds another table that takes every record, given its CREATE TABLE and types. */
    public B table(String schema) {
        return table(SchemaParser.parse(schema));
    }

    /**
     * For a schema that has been parsed.
     *
     * @hidden
     */
    @Internal
    public B table(TableSchema schema) {
        tables.add(schema);
        return self();
    }

    /** Vouches that no write revives a row whose deletion a compaction has purged. */
    public B allowOldWrites() {
        output = output.withOldWrites();
        return self();
    }

    /** me, nb, oa, da, pa or ea. Default: nb, which loads from Cassandra 4.0 on. */
    public B version(String letters) {
        output = output.withVersion(Version.toWrite(letters));
        return self();
    }

    /** The bytes to parse and sort in. Default: a third of the heap, up to 2 GiB. */
    public B memory(long bytes) {
        output = output.withMemory(InvalidRequestException.atLeast("memory", bytes, 1 << 20));
        return self();
    }

    /** Default: one for each core. */
    public B threads(int count) {
        output =
                output.withThreads(
                        (int) InvalidRequestException.within("threads", count, 1, MAX_THREADS));
        return self();
    }

    /** The outbox, and the command that sends its batches. Default: none. */
    public B shipping(ShippingOptions options) {
        shipping = options;
        return self();
    }

    /** The clock that dates writes, tombstones and compactions. */
    public B clock(Clock newClock) {
        clock = newClock;
        return self();
    }

    /**
     * What SSTables to write, as the command has parsed it.
     *
     * @hidden
     */
    @Internal
    public B output(WriteOptions options) {
        output = options;
        return self();
    }

    /**
     * For the jobs.
     *
     * @hidden
     */
    @Internal
    public Settings settings() {
        return new Settings(List.copyOf(tables), output, shipping, clock);
    }
}

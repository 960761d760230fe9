package io.sstkit.compactor;

import io.sstkit.compactor.job.CopyDestination;
import io.sstkit.compactor.job.InPlace;
import io.sstkit.compactor.job.OutputFormat;
import io.sstkit.compactor.job.PurgeRule;
import io.sstkit.compactor.job.Resources;
import io.sstkit.compactor.job.RewriteJob;
import io.sstkit.compactor.job.RewriteSource;
import io.sstkit.compactor.merge.Transforms;
import io.sstkit.compactor.plan.MergePlan;
import io.sstkit.compactor.plan.Planner;
import io.sstkit.core.api.Internal;
import io.sstkit.core.schema.CompressionOptions;
import io.sstkit.core.schema.SchemaParser;
import io.sstkit.format.version.Version;
import io.sstkit.storage.Folder;
import io.sstkit.table.CopyLocation;
import io.sstkit.table.SourceOptions;
import java.time.Clock;
import java.util.Collection;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * What to compact and how. The defaults take everything, and purge only where that is known to be
 * safe. Each method changes this object and returns it. A call that is running keeps the options
 * that it started with.
 */
@SuppressWarnings({"InvalidBlockTag", "exports"}) // For the internal members.
public final class CompactionOptions {
    /** Hears of the work from the threads that do it. */
    public interface Listener {
        /** The input bytes read so far, and in all. */
        void progress(long doneBytes, long totalBytes);
    }

    private SourceOptions source = SourceOptions.DEFAULT;
    private @Nullable List<String> names;
    private boolean minor;
    private boolean converts;
    private boolean salvages;
    private boolean purges = true;
    private boolean nodeStopped;
    private PurgeRule purge = PurgeRule.at(Clock.systemUTC());
    private OutputFormat format = OutputFormat.DEFAULT;
    private Resources resources = Resources.DEFAULT;

    /** Starts with the defaults. */
    public CompactionOptions() {}

    /** Takes what the table's strategy picks. */
    public CompactionOptions minor() {
        minor = true;
        names = null;
        return this;
    }

    /** Takes the SSTables with these names, such as {@code nb-7-big}. */
    public CompactionOptions only(Collection<String> sstables) {
        names = List.copyOf(sstables);
        return this;
    }

    /** Rewrites each SSTable by itself, merging and purging nothing: all, or {@link #only} some. */
    public CompactionOptions convert() {
        converts = true;
        return keepTombstones();
    }

    /** Converts whatever partitions are readable, and reports the rest instead of failing. */
    public CompactionOptions salvage() {
        salvages = true;
        return convert();
    }

    /** Purges nothing, and leaves expired cells as they are. */
    public CompactionOptions keepTombstones() {
        purges = false;
        return this;
    }

    /** CQL that defines one table, in place of the directory's schema.cql. */
    public CompactionOptions schema(String cql) {
        source = source.withSchema(SchemaParser.parse(cql));
        return this;
    }

    /** Which table of a node or backup, as {@code keyspace.table}. */
    public CompactionOptions table(String name) {
        source = source.withTable(name);
        return this;
    }

    /** Reads the snapshot with this tag, and not the live files. */
    public CompactionOptions snapshot(String tag) {
        source = source.withSnapshot(tag);
        return this;
    }

    /** Which Medusa backup to read, if the source has several. */
    public CompactionOptions backup(String name) {
        source = source.withBackup(name);
        return this;
    }

    /** Goes on without SSTables that a manifest lists but the directory lacks. */
    public CompactionOptions acceptMissing() {
        source = source.withAcceptMissing(true);
        return this;
    }

    /** It is read once. In place, a future time is refused if it would drop what is live today. */
    public CompactionOptions clock(Clock clock) {
        purge = new PurgeRule(clock, purge.graceSeconds(), purge.wholeTable(), purge.topicEnded());
        return this;
    }

    /** In place of the schema's {@code gc_grace_seconds}. */
    public CompactionOptions graceSeconds(int seconds) {
        purge = new PurgeRule(purge.clock(), seconds, purge.wholeTable(), purge.topicEnded());
        return this;
    }

    /** The caller's word that no older data of the table lies outside the directory. */
    public CompactionOptions wholeTable(boolean vouched) {
        purge = new PurgeRule(purge.clock(), purge.graceSeconds(), vouched, purge.topicEnded());
        return this;
    }

    /** The caller's word that the directory's Kafka topics will not be consumed into it again. */
    public CompactionOptions topicEnded(boolean ended) {
        purge = new PurgeRule(purge.clock(), purge.graceSeconds(), purge.wholeTable(), ended);
        return this;
    }

    /** The caller's word that the node whose data this is has been drained and stopped. */
    public CompactionOptions nodeStopped(boolean stopped) {
        nodeStopped = stopped;
        return this;
    }

    /**
     * The version to write: me, nb, oa, da, pa or ea. Default: the highest among the SSTables
     * merged.
     */
    public CompactionOptions version(String letters) {
        format =
                new OutputFormat(
                        Version.toWrite(letters), format.compression(), format.sstableSize());
        return this;
    }

    /** lz4, zstd, snappy, deflate or none, or a map as CREATE TABLE takes. Default: the table's. */
    public CompactionOptions compression(String codec) {
        format =
                new OutputFormat(
                        format.version(), CompressionOptions.parse(codec), format.sstableSize());
        return this;
    }

    /** The size of Data.db at which an output ends, in place of the strategy's choice. */
    public CompactionOptions sstableSize(long bytes) {
        format = new OutputFormat(format.version(), format.compression(), bytes);
        return this;
    }

    /** The most bytes to read in a second, over all threads. */
    public CompactionOptions throughput(long bytesPerSecond) {
        resources =
                new Resources(
                        resources.threads(),
                        resources.givenMemory(),
                        bytesPerSecond,
                        resources.progress());
        return this;
    }

    public CompactionOptions threads(int count) {
        resources =
                new Resources(
                        count,
                        resources.givenMemory(),
                        resources.throughput(),
                        resources.progress());
        return this;
    }

    /** The bytes that buffers may take, over all threads. */
    public CompactionOptions memory(long bytes) {
        resources =
                new Resources(
                        resources.threads(), bytes, resources.throughput(), resources.progress());
        return this;
    }

    public CompactionOptions listener(Listener listener) {
        resources =
                new Resources(
                        resources.threads(),
                        resources.givenMemory(),
                        resources.throughput(),
                        listener::progress);
        return this;
    }

    /**
     * The job that these options describe, in place if {@code out} is null.
     *
     * @hidden
     */
    @Internal
    public RewriteJob toJob(CopyLocation table, @Nullable Folder out) {
        return new RewriteJob(
                RewriteSource.find(List.of(table), source, salvages),
                selection(names),
                Transforms.NONE,
                purges ? purge : new PurgeRule(null, null, purge.wholeTable(), purge.topicEnded()),
                format,
                resources,
                out == null ? new InPlace(nodeStopped) : new CopyDestination(out, nodeStopped));
    }

    private Function<Planner, MergePlan> selection(@Nullable List<String> only) {
        if (only != null) {
            return converts ? planner -> planner.oneByOne(only) : planner -> planner.named(only);
        }
        return converts ? Planner::oneByOne : minor ? Planner::minor : Planner::major;
    }
}

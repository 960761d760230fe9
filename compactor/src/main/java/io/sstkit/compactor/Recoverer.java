package io.sstkit.compactor;

import io.sstkit.compactor.job.CopyDestination;
import io.sstkit.compactor.job.RewriteJob;
import io.sstkit.compactor.job.RewriteResult;
import io.sstkit.compactor.job.RewriteSource;
import io.sstkit.compactor.recover.Recovery;
import io.sstkit.storage.Locations;
import io.sstkit.table.CopyLocation;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Writes SSTables that undo deletions or expiries when they are imported into the live table, as
 * {@code sstkit recover} does. It only reads its sources. Read the report's warnings: they say if
 * compaction may already have dropped some of the values.
 *
 * <pre>{@code
 * Recoverer.deletedBetween(first, last)
 *         .where("customer = 42")
 *         .into(Path.of("undo"), List.of(Path.of("snapshots/incident")));
 * }</pre>
 */
public final class Recoverer extends CopyJob<Recoverer> {
    private final Recovery.Cause cause;
    private final Instant first;
    private final Instant last;
    private @Nullable String where;
    private Recovery.OnAmbiguous onAmbiguous = Recovery.OnAmbiguous.STOP;

    private Recoverer(Recovery.Cause cause, Instant first, Instant last) {
        this.cause = cause;
        this.first = first;
        this.last = last;
    }

    /** Undoes the deletions with a write time in this window, which includes both its ends. */
    public static Recoverer deletedBetween(Instant first, Instant last) {
        return new Recoverer(Recovery.Cause.DELETED, first, last);
    }

    /** Takes the TTL off the values that expire in this window, which includes both its ends. */
    public static Recoverer expiredBetween(Instant first, Instant last) {
        return new Recoverer(Recovery.Cause.EXPIRED, first, last);
    }

    /** Only in the rows that would pass this CQL condition. */
    public Recoverer where(String condition) {
        where = condition;
        return this;
    }

    /**
     * For a tombstone that may be what is left of a write: {@code stop}, {@code undo} or {@code
     * keep}.
     */
    public Recoverer onAmbiguous(String rule) {
        onAmbiguous = Recovery.OnAmbiguous.parse(rule);
        return this;
    }

    /** Which table of sources that have several, as {@code keyspace.table}. */
    public Recoverer table(String name) {
        options = options.withTable(name);
        return this;
    }

    /** Writes {@code out/<keyspace>/<table>}. Several sources are disks, replicas or snapshots. */
    public Compactor.Copy into(Path out, List<Path> sources) {
        RewriteResult result = job(out, sources).run();
        return new Compactor.Copy(result.location(), Report.of(result));
    }

    /** Reports what {@link #into} would write, and writes nothing. */
    public Report dryRun(Path out, List<Path> sources) {
        return Report.of(job(out, sources).dryRun());
    }

    private RewriteJob job(Path out, List<Path> sources) {
        RewriteSource source =
                RewriteSource.find(sources.stream().map(CopyLocation::of).toList(), options, false);
        RewriteJob copy = RewriteJob.of(source, new CopyDestination(Locations.folder(out), false));
        return new Recovery(cause, first, last, where, onAmbiguous)
                .applyTo(copy.writing(format).using(resources));
    }
}

package io.sstkit.compactor.job;

import io.sstkit.core.error.InvalidRequestException;
import io.sstkit.format.statistics.Statistics;
import io.sstkit.format.version.Version;
import io.sstkit.storage.Folder;
import io.sstkit.table.TableSource;
import io.sstkit.table.directory.Change;
import io.sstkit.table.directory.DirectorySnapshot;
import io.sstkit.table.directory.SSTableFiles;
import io.sstkit.table.directory.Staging;
import io.sstkit.table.directory.WriterOptions;
import io.sstkit.table.directory.WriterSession;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Replaces the inputs in their own directory, in one atomic commit. */
public final class InPlace extends RewriteDestination {
    static final String PURPOSE = "sstkit compact";

    static final String FUTURE_TIME =
            "The time given (--now) is in the future, and compacting as of then would destroy data that is live today.\nCompact as of the present, or into another directory (--out).";

    private final @Nullable WriterSession held;
    private final boolean nodeStopped;

    /** Takes the user's word, if given, that the node whose data this is has been stopped. */
    public InPlace(boolean nodeStopped) {
        this(null, nodeStopped);
    }

    InPlace(@Nullable WriterSession held, boolean nodeStopped) {
        this.held = held;
        this.nodeStopped = nodeStopped;
    }

    @Override
    Folder check(PlannedRewrite planned) {
        return folderOf(planned.job.source());
    }

    private static Folder folderOf(RewriteSource source) {
        if (source.salvage()
                || source.copies().size() > 1
                || source.copies().get(0).file() != null
                || source.copies().get(0).origin().isView()) {
            throw new InvalidRequestException(
                    (source.salvage()
                                    ? "A salvage never replaces its inputs."
                                    : "Only one whole table directory can be rewritten in place.")
                            + "\nWrite it to another directory.");
        }
        return source.copies().get(0).folder();
    }

    @Override
    RewriteResult run(RewriteJob job, RewriteJob.Workers workers) {
        Folder table = folderOf(job.source());
        boolean edits = !job.transforms().isEmpty();
        if ((edits || job.purge().wholeTable()) && !job.source().options().acceptMissing()) {
            Optional<String> otherDisks = job.source().copies().get(0).origin().otherDisks(table);
            if (otherDisks.isPresent()) {
                throw new InvalidRequestException(
                        otherDisks.get()
                                + (edits
                                        ? "\nA rewrite must see every version of a row. Give all the disks, and write to another directory."
                                        : "\nA purge here could bring deleted rows back. Leave out --whole-table, or give all the disks and write to another directory."));
            }
        }
        if (held != null) {
            return run(held, job, workers);
        }
        if (!table.exists()) {
            // A session would create the folder. Opening it as a source says what is wrong.
            job.source().open().close();
        }
        try (WriterSession session =
                WriterSession.open(table, WriterOptions.of(PURPOSE).withNodeStopped(nodeStopped))) {
            return run(session, job, workers);
        }
    }

    private RewriteResult run(WriterSession session, RewriteJob job, RewriteJob.Workers workers) {
        while (true) {
            try (DirectorySnapshot snapshot = session.snapshot();
                    TableSource source = TableSource.of(snapshot, job.source().options());
                    PlannedRewrite planned = new PlannedRewrite(job, source);
                    Staging staging = session.stage()) {
                planned.requireSpace(session.folder(), 1);
                StagedRewrite staged = new StagedRewrite(planned, workers.write(planned, staging));
                if (planned.plan.isEmpty()) {
                    if (!snapshot.missing().isEmpty()) {
                        staging.change().acceptMissing().commit();
                    }
                    return staged.result(session.folder(), List.of());
                }
                if (staged.dropsLiveData()) {
                    throw new InvalidRequestException(FUTURE_TIME);
                }
                // The session's monitor keeps other commits out between the check and this one.
                synchronized (session) {
                    if (!hasLateWrite(session, snapshot, staged.newestPurged())) {
                        Change change = replacement(source, planned, staging);
                        change.add(staged.sstables().stream().map(staging::adopt).toList());
                        staged.horizon().recordIn(change);
                        return staged.result(session.folder(), change.commit());
                    }
                }
            }
        }
    }

    /**
     * Whether an SSTable added since the snapshot may hold what a purged tombstone would hide. If
     * so, the job is planned again, and that SSTable then blocks the purge.
     */
    private static boolean hasLateWrite(
            WriterSession session, DirectorySnapshot planned, long newestPurged) {
        Set<String> known =
                planned.files().stream().map(SSTableFiles::name).collect(Collectors.toSet());
        try (DirectorySnapshot now = session.snapshot()) {
            return now.sstables().stream()
                    .filter(sstable -> !known.contains(sstable.name()))
                    .anyMatch(
                            added -> Statistics.read(added).stats().minTimestamp() <= newestPurged);
        }
    }

    private Change replacement(TableSource source, PlannedRewrite planned, Staging staging) {
        Change change = staging.change();
        if (planned.job.source().options().acceptMissing()) {
            change.acceptMissing();
        }
        change.remove(planned.replaced());
        planned.job
                .transforms()
                .afterMerge()
                .forEach(step -> step.updateState(source.snapshot().state(), change));
        Version version = planned.job.format().version();
        // The directory's own schema.cql must suit the older releases that can now read the files.
        if (version != null
                && source.snapshot().schema().isPresent()
                && planned.plan.descriptors().stream()
                        .anyMatch(input -> input.version().compareTo(version) > 0)) {
            Optional.ofNullable(source.storedSchema()).ifPresent(change::schema);
        }
        // A node's directory does not stay whole, because the node will write to it again.
        if (planned.job.purge().wholeTable() && !nodeStopped) {
            change.vouchForWholeTable();
        }
        // Otherwise the bounds are left alone, because a daemon may have moved them meanwhile.
        if (planned.job.purge().topicEnded()) {
            planned.input.topics.recordIn(change);
        }
        return change;
    }
}

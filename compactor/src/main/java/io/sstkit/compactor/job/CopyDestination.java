package io.sstkit.compactor.job;

import io.sstkit.compactor.merge.MergeOutput;
import io.sstkit.compactor.merge.MergeWriter;
import io.sstkit.compactor.merge.ShareWriter;
import io.sstkit.core.error.InvalidRequestException;
import io.sstkit.core.schema.TableSchema;
import io.sstkit.core.token.Partitioner;
import io.sstkit.format.version.Descriptor;
import io.sstkit.storage.Folder;
import io.sstkit.table.TableSource;
import io.sstkit.table.directory.DirectorySnapshot;
import io.sstkit.table.directory.Staging;
import io.sstkit.table.directory.WriterOptions;
import io.sstkit.table.directory.WriterSession;
import io.sstkit.writer.output.Share;
import io.sstkit.writer.publish.PublishedShare;
import io.sstkit.writer.publish.ShareDirectories;
import io.sstkit.writer.publish.StagedShares;
import io.sstkit.writer.publish.TableWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/** Writes to table directories that hold no SSTables, and only reads the source. */
public final class CopyDestination extends RewriteDestination {
    private static final String MERGED = "merged.through";

    private final Folder out;
    private final boolean nodeStopped;
    private final @Nullable BiFunction<TableSchema, Partitioner, List<Share>> division;
    private final Map<String, String> state;

    /** To {@code out/<keyspace>/<table>}, which may belong to a node that the user has stopped. */
    public CopyDestination(Folder out, boolean nodeStopped) {
        this(out, nodeStopped, null, Map.of());
    }

    /**
     * To {@code out/<share>/<keyspace>/<table>}, such as one share for each node of a ring. Such a
     * job purges nothing, and is written on this process's threads.
     */
    public CopyDestination(Folder out, BiFunction<TableSchema, Partitioner, List<Share>> division) {
        this(out, false, division, Map.of());
    }

    private CopyDestination(
            Folder out,
            boolean nodeStopped,
            @Nullable BiFunction<TableSchema, Partitioner, List<Share>> division,
            Map<String, String> state) {
        this.out = out;
        this.nodeStopped = nodeStopped;
        this.division = division;
        this.state = state;
    }

    /** The same, with a state entry that each directory gets together with its SSTables. */
    public CopyDestination recording(String name, String value) {
        return new CopyDestination(out, nodeStopped, division, Map.of(name, value));
    }

    /**
     * The SSTables up to this id were merged from another directory's, though no lower id is
     * missing to show it. Takes a directory's state entries.
     */
    public static long mergedUpTo(Map<String, String> state) {
        return Long.parseLong(state.getOrDefault(MERGED, "0"));
    }

    private List<Share> sharesOf(PlannedRewrite planned) {
        return division == null
                ? List.of()
                : division.apply(planned.schema, planned.input.table.partitioner());
    }

    @Override
    Folder check(PlannedRewrite planned) {
        return check(planned, sharesOf(planned));
    }

    /** Looks without the lock, because a folder may be the source, and locking writes to it. */
    private Folder check(PlannedRewrite planned, List<Share> shares) {
        InputChecks.requireKnownColumns(planned);
        for (Folder table : ShareDirectories.foldersIn(out, shares, planned.schema)) {
            if (table.exists()) {
                requireEmpty(DirectorySnapshot.of(table));
            }
        }
        return shares.isEmpty() ? TableWriter.folderIn(out, planned.schema) : out;
    }

    /** Beside older SSTables, an output without its tombstones would bring their data back. */
    private static void requireEmpty(DirectorySnapshot destination) {
        try (destination) {
            if (!destination.sstables().isEmpty()) {
                throw new InvalidRequestException(
                        destination.folder().location()
                                + " already holds SSTables.\nWrite to a new directory.");
            }
        }
    }

    @Override
    RewriteResult run(RewriteJob job, RewriteJob.Workers workers) {
        WriterOptions access = WriterOptions.of(InPlace.PURPOSE).withNodeStopped(nodeStopped);
        try (TableSource source = job.source().open();
                PlannedRewrite planned =
                        new PlannedRewrite(
                                division == null ? job : job.purging(PurgeRule.NONE).rewritingAll(),
                                source)) {
            List<Share> shares = sharesOf(planned);
            Folder where = check(planned, shares);
            try (ShareDirectories directories =
                            ShareDirectories.open(out, planned.schema, shares, access);
                    StagedShares areas = directories.stage()) {
                List<WriterSession> sessions = directories.sessions();
                sessions.forEach(session -> requireEmpty(session.snapshot()));
                planned.requireSpace(
                        where, areas.shares().stream().mapToDouble(Share::fraction).sum());
                areas.areas().forEach(area -> area.limitTo(planned.plan.descriptors()));
                List<List<Descriptor>> byShare = new ArrayList<>();
                sessions.forEach(session -> byShare.add(new ArrayList<>()));
                StagedRewrite staged = write(planned, workers, areas, byShare);
                List<PublishedShare> published =
                        areas.commit(
                                byShare,
                                (change, i) -> {
                                    staged.describeCopy(sessions.get(i), change);
                                    state.forEach(change::state);
                                    change.state(MERGED, Integer.toString(byShare.get(i).size()));
                                });
                return division == null
                        ? staged.result(where, published.get(0).commit())
                        : staged.result(where, published);
            }
        }
    }

    /** Appends each share's new SSTables to its list. */
    private StagedRewrite write(
            PlannedRewrite planned,
            RewriteJob.Workers workers,
            StagedShares areas,
            List<List<Descriptor>> byShare) {
        if (division == null) {
            Staging area = areas.areas().get(0);
            StagedRewrite staged = new StagedRewrite(planned, workers.write(planned, area));
            staged.sstables().forEach(name -> byShare.get(0).add(area.adopt(name)));
            return staged;
        }
        LongConsumer progress = planned.progress();
        Resources limits = planned.job.resources();
        List<MergeOutput> outputs = new ArrayList<>();
        for (MergeWriter merge : planned.merges) {
            outputs.add(
                    new ShareWriter(merge, areas, limits.threads(), limits.memory(), progress)
                            .write(byShare));
        }
        return new StagedRewrite(planned, outputs);
    }
}

package io.sstkit.compactor.job;

import io.sstkit.compactor.merge.MergeOutput;
import io.sstkit.compactor.plan.Candidate;
import io.sstkit.compactor.step.Effects;
import io.sstkit.core.display.Human;
import io.sstkit.core.row.Times;
import io.sstkit.format.directory.Provenance;
import io.sstkit.format.purge.PurgeTally;
import io.sstkit.format.salvage.Loss;
import io.sstkit.format.statistics.Stats;
import io.sstkit.format.version.Descriptor;
import io.sstkit.storage.Folder;
import io.sstkit.table.directory.Change;
import io.sstkit.table.directory.Commit;
import io.sstkit.table.directory.DirectorySnapshot;
import io.sstkit.table.directory.WriterSession;
import io.sstkit.table.purge.PurgeHorizon;
import io.sstkit.table.purge.TopicBound;
import io.sstkit.writer.publish.PublishedShare;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** A rewrite whose SSTables are written and proved complete, but not yet published. */
final class StagedRewrite {
    private final PlannedRewrite planned;
    private final RewriteInput input;
    private final List<MergeOutput> outputs;
    private final PurgeTally tombstones = new PurgeTally();
    private final Effects effects = new Effects();

    /** Throws unless the outputs hold all of every input. */
    StagedRewrite(PlannedRewrite planned, List<MergeOutput> outputs) {
        this.planned = planned;
        this.input = planned.input;
        this.outputs = outputs;
        planned.merges.forEach(merge -> merge.checkComplete(outputs));
        outputs.forEach(output -> tombstones.add(output.tombstones()));
        outputs.forEach(output -> effects.addAll(output.effects()));
    }

    List<String> sstables() {
        return outputs.stream().flatMap(output -> output.sstables().stream()).toList();
    }

    private Stream<Stats> droppedUnread() {
        return planned.plan.expired().stream().map(each -> each.sstable().stats());
    }

    long newestPurged() {
        return droppedUnread()
                .mapToLong(Stats::maxTimestamp)
                .reduce(tombstones.newestPurged(), Math::max);
    }

    /** Whether the job's clock is ahead, and has expired something that is live by the real one. */
    boolean dropsLiveData() {
        long today = Instant.now().getEpochSecond();
        return tombstones.lastExpiry() > today
                || droppedUnread()
                        .anyMatch(
                                stats ->
                                        stats.maxTtl() != Times.NO_TTL
                                                && stats.maxLocalTime() > today);
    }

    /** Also warns of what the copy lacks. */
    private Provenance provenanceOfCopy() {
        if (dropsLiveData()) {
            planned.warnings.add(
                    "The time given (--now) is in the future, so the copy lacks data that is live today.");
        }
        int leftOut = input.table.sstables().size() - planned.plan.inputs().size();
        if (leftOut > 0) {
            planned.warnings.add(
                    "The copy is not the whole table: it lacks the "
                            + Human.count(leftOut, "SSTable")
                            + " that this compaction did not take.");
        }
        if (leftOut > 0 || !losses().isEmpty() || planned.job.transforms().leaveShare()) {
            return Provenance.SHARE;
        }
        return planned.job.purge().wholeTable() ? Provenance.WHOLE : input.provenance;
    }

    /** Gives a copy the source's schema, and all that keeps deleted rows from coming back. */
    void describeCopy(WriterSession copy, Change change) {
        change.from(provenanceOfCopy());
        if (planned.declared != null) {
            change.schema(planned.declared.toBuilder().options(planned.schema.options()).build());
        }
        // A directory that was emptied may have a horizon and topics of its own.
        try (DirectorySnapshot before = copy.snapshot()) {
            input.topics.and(TopicBound.of(before.state())).recordIn(change);
            horizon().raisedTo(PurgeHorizon.of(before.state()).timestamp()).recordIn(change);
        }
    }

    PurgeHorizon horizon() {
        return input.horizon.raisedTo(newestPurged());
    }

    RewriteResult result(Folder where, Commit commit) {
        List<String> names = commit.added().stream().map(Descriptor::name).toList();
        return result(where, names, commit.bytesAdded(), List.of());
    }

    RewriteResult result(Folder where, List<PublishedShare> shares) {
        List<String> names = new ArrayList<>();
        long bytes = 0;
        for (PublishedShare each : shares) {
            each.commit()
                    .added()
                    .forEach(added -> names.add(each.share().name() + "/" + added.name()));
            bytes += each.commit().bytesAdded();
        }
        return result(where, names, bytes, shares);
    }

    RewriteResult result(
            Folder where, List<String> names, long bytes, List<PublishedShare> shares) {
        List<Candidate> inputs = planned.plan.inputs();
        List<Candidate> left = planned.leftInPlace();
        List<Candidate> unchanged = planned.unchanged.sstables();
        return new RewriteResult(
                planned.schema,
                where.location(),
                new RewriteResult.Totals(namesOf(inputs), bytesOf(inputs), rowsOf(inputs)),
                new RewriteResult.Totals(
                        Stream.concat(namesOf(left).stream(), names.stream()).toList(),
                        bytesOf(left) + bytes,
                        rowsOf(unchanged) + outputs.stream().mapToLong(MergeOutput::rows).sum()),
                namesOf(planned.plan.expired()),
                namesOf(unchanged),
                tombstones,
                effects,
                input.provenance,
                List.copyOf(planned.warnings),
                losses(),
                shares);
    }

    private static List<String> namesOf(List<Candidate> sstables) {
        return sstables.stream().map(Candidate::name).toList();
    }

    private long bytesOf(List<Candidate> sstables) {
        return sstables.stream().mapToLong(each -> input.filesOf(each.sstable()).size()).sum();
    }

    private static long rowsOf(List<Candidate> sstables) {
        return sstables.stream().mapToLong(each -> each.sstable().stats().rows()).sum();
    }

    private List<Loss> losses() {
        return input.salvage == null ? List.of() : input.salvage.losses();
    }
}

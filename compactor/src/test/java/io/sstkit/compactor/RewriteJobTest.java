package io.sstkit.compactor;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.sstkit.compactor.job.CopyDestination;
import io.sstkit.compactor.job.InPlace;
import io.sstkit.compactor.job.PurgeRule;
import io.sstkit.compactor.job.Resources;
import io.sstkit.compactor.job.RewriteJob;
import io.sstkit.compactor.job.RewriteSource;
import io.sstkit.compactor.merge.Transforms;
import io.sstkit.core.model.Fact;
import io.sstkit.core.model.Model;
import io.sstkit.core.row.ForwardingCursor;
import io.sstkit.core.row.RowCursor;
import io.sstkit.format.directory.Provenance;
import io.sstkit.format.purge.Obstacle;
import io.sstkit.format.statistics.Lineage;
import io.sstkit.format.version.Version;
import io.sstkit.storage.Folder;
import io.sstkit.storage.MemoryDisk;
import io.sstkit.table.CopyLocation;
import io.sstkit.table.SourceOptions;
import io.sstkit.table.directory.WriterOptions;
import io.sstkit.table.directory.WriterSession;
import io.sstkit.table.purge.PurgeHorizon;
import io.sstkit.table.purge.TopicBound;
import io.sstkit.writer.output.Share;
import java.time.Clock;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class RewriteJobTest {
    private final FactDirectory table = FactDirectory.inMemory();
    private final Folder out = MemoryDisk.newFolder();
    private final FactDirectory copy = new FactDirectory(out);

    private static CompactionOptions options() {
        return FactDirectory.at(9000).graceSeconds(100);
    }

    @Test
    void theNamedSSTablesAreConvertedEachByItselfWhicheverIsSaidFirst() {
        table.add("ada/1 city=Oslo @1");
        table.add("ada/1 deleted @2 at=500");
        table.add("bob/1 city=Lima @3");
        List<String> named = List.of("nb-1-big", "nb-2-big");
        CompactionOptions asStatements = options();
        asStatements.only(named);
        asStatements.convert();

        for (CompactionOptions options : List.of(asStatements, options().convert().only(named))) {
            FactDirectory converted = table.copy(options, report -> {});

            assertThat(converted.names()).hasSize(2);
            assertThat(converted.storedIn(converted.names())).isEqualTo(table.storedIn(named));
        }
    }

    @Test
    void loweringTheVersionInPlaceLeavesASchemaThatSuitsIt() {
        table.with("WITH allow_auto_snapshot = true;").add("ada/1 city=Oslo @1");

        table.compact(options().convert().version("me"));

        assertThat(table.names()).containsExactly("me-2-big");
        assertThat(table.folder().readAll("schema.cql"))
                .asString()
                .contains("/* sstkit-only: ALTER TABLE ks.people WITH allow_auto_snapshot");
    }

    @Test
    void severalFoldersAreMergedIntoOne() {
        FactDirectory replica = new FactDirectory(table.folder().child("replica")).foreign();
        table.add("ada/1 city=Oslo @1\nbob/1 city=Lima @1");
        replica.add("ada/1 deleted @2 at=500");
        RewriteSource both =
                new RewriteSource(
                        List.of(CopyLocation.of(table.folder()), CopyLocation.of(replica.folder())),
                        SourceOptions.DEFAULT,
                        false);

        RewriteJob.of(both, new CopyDestination(out, false)).run();

        assertThat(copy.merged())
                .isEqualTo(Model.parse("ada/1 deleted @2 at=500\nbob/1 city=Lima @1"));
        assertThat(copy.provenance()).isEqualTo(Provenance.FOREIGN);
        assertThatThrownBy(() -> RewriteJob.of(both, new InPlace(false)).run())
                .hasMessageContaining("Only one whole table directory");
    }

    @Test
    void aStepSeesOlderVersionsOnlyBeforeTheMergeAndReachesOtherProcesses() {
        table.add("ada/1 city=Oslo @1\nbob/1 city=Lima @1");
        table.add("ada/1 city=Rome @9");
        List<Transforms.Step> steps = List.of((rows, schema) -> withoutCellsAfter(5, rows));
        RewriteJob job = table.job(options(), out);

        table.compactInTasks(
                job.transforming(new Transforms(steps, List.of())), 2, 1 << 26, all -> all);
        table.job(options(), null).transforming(new Transforms(List.of(), steps)).run();

        assertThat(copy.merged()).isEqualTo(Model.parse("ada/1 city=Oslo @1\nbob/1 city=Lima @1"));
        assertThat(table.merged()).isEqualTo(Model.parse("bob/1 city=Lima @1"));
    }

    private static RowCursor withoutCellsAfter(long writeTime, RowCursor rows) {
        return new ForwardingCursor(rows) {
            @Override
            public boolean nextRow() {
                while (source.nextRow()) {
                    if (source.row().cell(0).timestamp() <= writeTime) {
                        return true;
                    }
                }
                return false;
            }
        };
    }

    @Test
    void theHorizonAndTheTopicsTravelWithEveryCopy() {
        table.add("ada/1 deleted @7 at=500\nbob/1 deleted @20 at=500\neve/1 city=Lima @1");
        table.commit(TopicBound.of("t", 10)::recordIn);
        FactDirectory compacted = table.copy(options(), report -> {});
        FactDirectory converted = compacted.copy(options().convert(), report -> {});
        RewriteJob.of(
                        RewriteSource.of(converted.folder()),
                        new CopyDestination(out, (schema, partitioner) -> Share.cutAt(List.of(0L))))
                .run();

        for (FactDirectory each :
                List.of(
                        compacted,
                        converted,
                        new FactDirectory(out.child("part-1")),
                        new FactDirectory(out.child("part-2")))) {
            assertThat(PurgeHorizon.of(each.state()).timestamp()).isEqualTo(7);
            assertThat(TopicBound.of(each.state()).writeTime()).isEqualTo(10);
        }
        assertThat(converted.compact(options()).tombstones().kept(Obstacle.TOPIC_UNREAD))
                .isEqualTo(1);
    }

    @Test
    void theEndOfATopicIsRememberedUntilItIsConsumedAgain() {
        table.add("ada/1 city=Oslo @1");
        table.commit(change -> change.state("kafka.t", "id,0:5:99:99:0"));

        table.compact(options().topicEnded(true));
        assertThat(TopicBound.of(table.state()).writeTime()).isEqualTo(TopicBound.ENDED);
        table.commit(TopicBound.of("t", 10)::recordIn);
        assertThat(TopicBound.of(table.state()).writeTime()).isEqualTo(10);
    }

    @Test
    void aLateWriteThatArrivesDuringACompactionKeepsItsTombstone() {
        table.add("ada/1 deleted @7 at=500\nbob/1 city=Lima @1");
        try (WriterSession session = WriterSession.open(table.folder(), WriterOptions.of("test"))) {
            List<List<Fact>> late = new ArrayList<>(List.of(Model.parse("ada/1 city=Oslo @5")));
            Resources flushing =
                    new Resources(
                            1,
                            1L << 26,
                            null,
                            (done, total) -> {
                                if (!late.isEmpty()) {
                                    table.addAll(
                                            session,
                                            Version.NB,
                                            Lineage.NONE,
                                            List.of(late.remove(0)));
                                }
                            });

            RewriteJob.through(session)
                    .purging(PurgeRule.at(Clock.systemUTC()))
                    .using(flushing)
                    .run();
        }

        assertThat(table.merged()).isEqualTo(Model.parse("bob/1 city=Lima @1"));
    }

    @Test
    void aFutureClockDestroysNoLiveRowOrCellInPlace() {
        long tomorrow = Instant.now().getEpochSecond() + 86_400;
        String expiry = " @1 ttl=172800 at=" + tomorrow;
        for (String facts :
                List.of(
                        "ada/1 exists" + expiry + "\nbob/1 city=Lima @1",
                        "ada/1 city=Oslo" + expiry)) {
            FactDirectory live = FactDirectory.inMemory();
            live.add(facts);

            assertThatThrownBy(() -> live.compact(FactDirectory.at(tomorrow + 10).graceSeconds(0)))
                    .hasMessageContaining("live today");
            assertThat(live.merged()).isEqualTo(Model.parse(facts));
        }
    }
}

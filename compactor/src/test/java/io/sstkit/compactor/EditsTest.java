package io.sstkit.compactor;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.sstkit.compactor.job.RewriteJob;
import io.sstkit.core.model.Model;
import io.sstkit.format.statistics.CommitLogInterval;
import io.sstkit.format.statistics.Lineage;
import io.sstkit.format.version.Version;
import io.sstkit.storage.LocalFolder;
import io.sstkit.table.directory.DirectorySnapshot;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import java.util.function.LongConsumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The rules of edits on stored facts, where a query could not tell the difference. */
class EditsTest {
    private static final long SECOND = 1_700_000_000L;

    private static void check(Edits edits, long now, String expected, String... sstables) {
        FactDirectory table = FactDirectory.inMemory();
        Stream.of(sstables).forEach(table::add);
        RewriteJob job = table.job(new CompactionOptions().memory(1), null);
        edits.at(Instant.ofEpochSecond(now)).applyTo(job).run();
        assertThat(table.merged()).containsExactlyInAnyOrderElementsOf(Model.parse(expected));
    }

    @Test
    void aDropFindsExpiredValuesButKeepsARowThatLivesOn() {
        check(
                new Edits().drop("city = 'Oslo'"),
                900,
                """
                bob/1 exists @1
                bob/1 city deleted @2 at=500
                """,
                """
                ada/1 city=Oslo @2 ttl=60 at=560
                bob/1 exists @1
                bob/1 city=Oslo @2 ttl=60 at=560
                """);
    }

    @Test
    void aDropFindsTheKeyInsideAnElementsTombstone() {
        check(
                new Edits().drop("tags CONTAINS KEY 'x'"),
                900,
                "ada/1 city=Oslo @1\nada/1 tags[y] deleted @3 at=500",
                "ada/1 city=Oslo @1\nada/1 tags[x]=a @1\nbob/1 tags[x]=b @1",
                "ada/1 tags[x] deleted @3 at=500\nada/1 tags[y] deleted @3 at=500");
    }

    @Test
    void aDropInPlaceNamesTheOldFilesThatAReaderKeepsOnDisk(@TempDir Path root) {
        new FactDirectory(LocalFolder.of(root)).add("ada/1 city=Oslo @1\nbob/1 city=Lima @1");
        Path table = root.resolve("ks/people");
        CompactionOptions options = new CompactionOptions();
        assertThat(Rewriter.inPlace(table, new Edits().drop("city = 'Oslo'"), options).heldBy())
                .isEmpty();

        try (DirectorySnapshot reader = DirectorySnapshot.of(table)) {
            assertThat(Rewriter.inPlace(table, new Edits().drop("city = 'Lima'"), options).heldBy())
                    .singleElement()
                    .asString()
                    .startsWith(reader.sstables().get(0).name());
        }
    }

    @Test
    void aMaskLeavesNoExpiredValueAndRevivesNoRow() {
        check(
                new Edits().set("city = 'x'").set("motto = 'y'"),
                900,
                """
                ada/1 city deleted @2 at=500
                bob motto=y @4
                bob/1 deleted @3 at=500
                bob/2 exists @4
                bob/2 city=x @4
                """,
                "ada/1 city=Oslo @2 ttl=60 at=560\nbob/1 deleted @3 at=500\nbob/2 exists @4");
    }

    @Test
    void secondsFromAClockThatIsAheadAreNotFixedOnOneReplica() {
        CommitLogInterval.Position start = new CommitLogInterval.Position(1, 0);
        List<CommitLogInterval> log =
                List.of(new CommitLogInterval(start, new CommitLogInterval.Position(1, 9)));
        FactDirectory table = FactDirectory.inMemory();
        table.add(
                Version.NB,
                new Lineage(0, 0, null, false, new UUID(1, 1), log, Double.NaN),
                Model.parse("ada/1 city=Oslo @" + SECOND));
        LongConsumer fixAt =
                now ->
                        new Edits()
                                .fixWriteTimes()
                                .at(Instant.ofEpochSecond(now))
                                .applyTo(table.job(new CompactionOptions(), null))
                                .run();

        assertThatThrownBy(() -> fixAt.accept(SECOND - 60)).hasMessageContaining("--only-copy");
        fixAt.accept(SECOND + 60);
        assertThat(table.merged()).isEqualTo(Model.parse("ada/1 city=Oslo @" + SECOND * 1_000_000));
    }

    @Test
    void nanosecondsKeepTheirOrderWithinAMicrosecond() {
        long micros = SECOND * 1_000_000;
        check(
                new Edits().fixWriteTimes(),
                SECOND + 9,
                """
                ada/1 deleted @%d at=500
                ada/1 city=Oslo @%d
                bob/1 tags deleted @%d at=500
                bob/1 tags[x]=a @%d
                eve/1 city=Lima @7
                """
                        .formatted(micros, micros + 1, micros - 1, micros),
                "ada/1 deleted @%d at=500".formatted(micros * 1000 + 100),
                "ada/1 city=Oslo @%d".formatted(micros * 1000 + 600),
                "bob/1 tags deleted @%d at=500\nbob/1 tags[x]=a @%d".formatted(SECOND - 1, SECOND),
                "bob/1 tags[y]=b @%d\neve/1 city=Lima @7".formatted(micros - 5));
    }
}

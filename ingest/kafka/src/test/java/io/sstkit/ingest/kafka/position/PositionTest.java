package io.sstkit.ingest.kafka.position;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.sstkit.ingest.kafka.record.PartitionFacts;
import java.net.URLEncoder;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PositionTest {
    @Test
    void aGapOfCompactionIsRememberedUntilItIsPassed() {
        Position at = new Position(5, Position.NO_EPOCH, 2, 3, List.of(), 9, "");
        Checkpoint stored = new Checkpoint("id", Map.of(0, at));
        assertThat(Checkpoint.parse(stored.toEntry())).isEqualTo(stored);
        assertThat(Position.fromMetadata(5, at.toMetadata())).isEqualTo(at);
        assertThat(Position.fromMetadata(9, at.toMetadata()).compactedUpTo()).isZero();
    }

    @Test
    void factsPassThroughTheDirectoryAndTheGroup() {
        PartitionFacts facts = new PartitionFacts();
        facts.addAll("start/large." + URLEncoder.encode("a =b,c:d/é", UTF_8));
        Position at = new Position(5, Position.NO_EPOCH, 2, 3, List.of(), 9, facts.toText());
        Checkpoint stored = new Checkpoint("id", Map.of(0, at, 1, at));
        assertThat(Checkpoint.parse(stored.toEntry())).isEqualTo(stored);
        assertThat(Position.startingAt(0).orLater(Position.fromMetadata(5, at.toMetadata())))
                .isEqualTo(at);
        assertThat(facts.largeFieldCount()).isOne();
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "flink", "sstkit/1", "sstkit/1 5 x", "sstkit/1 5 6 7"})
    void anotherToolsMetadataGivesOnlyTheOffset(String metadata) {
        assertThat(Position.fromMetadata(9, metadata)).isEqualTo(Position.startingAt(9));
    }

    @Test
    void theLaterOffsetIsResumedFromAndWriteTimesNeverFall() {
        Position directory = new Position(20, 3, 200, 7, List.of());
        List<Claim> claims = List.of(new Claim(20, 200, 1), new Claim(30, 300, 2));
        assertThat(directory.orLater(new Position(10, 4, 100, 5, claims)))
                .isEqualTo(new Position(20, 3, 200, 7, claims.subList(1, 2)));
        assertThat(directory.orLater(Position.startingAt(25)))
                .isEqualTo(new Position(25, Position.NO_EPOCH, 200, Position.NONE, List.of()));
        assertThat(directory.orLater(Position.startingAt(20))).isEqualTo(directory);
    }

    @Test
    void metadataFitsTheBrokersLimit() {
        long micros = 1_800_000_000_000_000L;
        List<Claim> claims =
                LongStream.range(0, 500)
                        .mapToObj(i -> new Claim(micros + i, micros, micros))
                        .toList();
        assertThat(new Position(0, 0, micros, micros, claims).toMetadata()).hasSizeLessThan(4096);
        assertThat(new Position(0, 0, micros, micros, claims, 0, "f".repeat(3000)).toMetadata())
                .hasSizeLessThan(4096);
    }

    @Test
    void anEntryWithoutEpochsStillOpens() {
        assertThat(Checkpoint.parse("a-b_c,0:1:2:3,12:0:0:0").positions())
                .isEqualTo(
                        Map.of(
                                0,
                                new Position(1, Position.NO_EPOCH, 2, 3, List.of()),
                                12,
                                Position.startingAt(0)));
    }

    @Test
    void aBookmarkSurvivesItsEntry() {
        Checkpoint checkpoint =
                new Checkpoint(
                        "a-b_c",
                        Map.of(0, new Position(1, 9, 2, 3, List.of()), 12, Position.startingAt(0)));
        assertThat(Checkpoint.parse(checkpoint.toEntry())).isEqualTo(checkpoint);
    }
}

package io.sstkit.ingest.kafka.daemon;

import static org.assertj.core.api.Assertions.assertThat;

import io.sstkit.ingest.kafka.position.Position;
import java.time.Clock;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.kafka.common.TopicPartition;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PartitionReaderTest {
    private static final TopicState AT_START = state(20, 3);

    private static TopicState state(long end, int leaderEpoch) {
        Map<Integer, LogEnd> ends = Map.of(0, new LogEnd(end, leaderEpoch));
        return new TopicState("id", 1, ends, ends, Optional.empty(), Optional.empty());
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource({
        "short of the end,                     19, 20, 3, false",
        "at the end,                           20, 20, 3, true",
        "at the end of a log that has grown,   20, 30, 4, true",
        "short of a cut,                       14, 15, 4, false",
        "at a cut,                             15, 15, 4, true",
        "past a cut,                           16, 15, 4, false",
        "at a lower end from the same leader,  15, 15, 3, false"
    })
    void aJobIsDone(String where, long readTo, long endNow, int epochNow, boolean isDone) {
        PartitionReader reader =
                new PartitionReader(
                        new TopicPartition("t", 0),
                        List.of(Position.startingAt(0)),
                        AT_START,
                        false,
                        Clock.systemUTC());
        reader.readTo(readTo, Optional.of(3));

        assertThat(reader.hasReached(AT_START, state(endNow, epochNow))).isEqualTo(isDone);
    }
}

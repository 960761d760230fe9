package io.sstkit.ingest.kafka.daemon;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.sstkit.ingest.kafka.ConsumeOptions;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A connector that takes its snapshot again has skipped the deletions in between. */
class SnapshotsTest {
    private static final Instant START = Instant.parse("2027-01-01T00:00:00Z");

    private final MemoryTopic topic =
            new MemoryTopic(2, Clock.fixed(START.plusSeconds(60), ZoneOffset.UTC));
    private final List<String> warnings = new ArrayList<>();
    private String connector = "a";
    private boolean isFlattened;
    private int partition;
    @TempDir private Path out;

    /** The source's LSN rises with the seconds. */
    private long send(int second, String mark, int id) {
        long millis = START.plusSeconds(second).toEpochMilli();
        String op = mark.equals("false") ? "u" : "r";
        String value =
                isFlattened
                        ? "{'id':%d,'__op':'%s','__snapshot':'%s','__lsn':%d}"
                                .formatted(id, op, mark, second)
                        : "{'before':null,'after':{'id':%d},'op':'%s','source':{'name':'%s','snapshot':'%s','lsn':%d,'ts_ms':%d}}"
                                .formatted(id, op, connector, mark, second, millis);
        return topic.append(partition, millis, "{\"id\":" + id + "}", value.replace('\'', '"'));
    }

    private long sendSnapshot(int second) {
        long first = send(second, "first", 1);
        send(second, "true", 2);
        send(second, "last", 3);
        return first;
    }

    private ConsumeOptions.Builder options() {
        return topic.options("CREATE TABLE t (id int PRIMARY KEY)").log(note -> {}, warnings::add);
    }

    private void assertStopsAt(long offset) {
        assertThatThrownBy(() -> topic.consume(out, options().maxErrors(100)))
                .hasMessageContaining(
                        "partition 0: offset " + offset + " is part of a new snapshot");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void itStopsUntilTheLossIsAccepted(boolean flattened) {
        isFlattened = flattened;
        sendSnapshot(1);
        send(2, "false", 1);
        assertStopsAt(sendSnapshot(3));

        assertThat(topic.consume(out, options().acceptLoss(true)).records()).isEqualTo(3);
        assertThat(warnings).singleElement().asString().contains("new snapshot");
    }

    @Test
    void aDirectoryThatStartsAtTheSnapshotHasNoOlderRows() {
        send(1, "first", 1);
        send(1, "true", 4);
        sendSnapshot(3);
        assertThatThrownBy(() -> topic.consume(out.resolve("old"), options()))
                .hasMessageContaining("offset 2 is part of a new snapshot");
        assertThat(
                        topic.consume(out.resolve("new"), options().from("2027-01-01T00:00:03Z"))
                                .records())
                .isEqualTo(3);
    }

    @Test
    void itStopsThoughTheEarlierEventsHaveExpired() {
        sendSnapshot(1);
        topic.consume(out, options());
        long again = sendSnapshot(3);
        topic.deleteBefore(0, again);
        assertStopsAt(again);
    }

    @Test
    void aTableOfOneRowHasOnlyALastRow() {
        send(1, "last", 1);
        topic.consume(out, options());
        long again = send(3, "last", 2);
        topic.deleteBefore(0, again);
        assertStopsAt(again);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void oneSnapshotMayPutSeveralTablesIntoATopic(boolean flattened) {
        isFlattened = flattened;
        send(1, "first", 1);
        send(1, "last_in_data_collection", 2);
        send(1, "first_in_data_collection", 3);
        send(1, "last", 4);
        assertStopsAt(sendSnapshot(3));
    }

    @Test
    void theLastRowShowsItIfTheFirstIsInAnEmptyPartition() {
        sendSnapshot(1);
        partition = 1;
        send(3, "first", 0);
        partition = 0;
        assertStopsAt(send(3, "last", 3));
    }

    @Test
    void repeatsIncrementalSnapshotsAndOtherConnectorsPass() {
        sendSnapshot(1);
        send(2, "false", 1);
        sendSnapshot(1);
        send(3, "incremental", 1);
        connector = "b";
        sendSnapshot(4);
        assertThat(topic.consume(out, options()).records()).isEqualTo(11);
        assertThat(warnings).isEmpty();
    }
}

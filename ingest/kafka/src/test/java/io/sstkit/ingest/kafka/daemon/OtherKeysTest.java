package io.sstkit.ingest.kafka.daemon;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.sstkit.ingest.kafka.ConsumeOptions;
import io.sstkit.ingest.kafka.DebeziumOptions;
import io.sstkit.inspector.TableReader;
import io.sstkit.inspector.query.Results;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What partitions and compaction do to change events, in a table that is not keyed by id. */
class OtherKeysTest {
    private static final long NOW = 1_800_000_000_000L;
    private static final Clock CLOCK = Clock.fixed(Instant.ofEpochMilli(NOW), ZoneOffset.UTC);

    private MemoryTopic topic = new MemoryTopic(2, CLOCK);
    private long micros = (NOW - 1000) * 1000;
    @TempDir private Path home;

    private long change(int partition, int id, String oldMail, String newMail) {
        String op = oldMail == null ? "c" : newMail == null ? "d" : "u";
        return topic.append(
                partition,
                NOW,
                "{\"id\":" + id + "}",
                "{\"before\":%s,\"after\":%s,\"source\":{},\"op\":\"%s\",\"ts_us\":%d}"
                        .formatted(row(id, oldMail), row(id, newMail), op, micros++));
    }

    private static String row(int id, String mail) {
        return mail == null ? null : "{\"id\":%d,\"mail\":\"%s\"}".formatted(id, mail);
    }

    private ConsumeOptions.Builder keyedBy(String key) {
        return topic.options("CREATE TABLE t (id int, mail text, PRIMARY KEY (" + key + "))")
                .log(note -> {}, warning -> {});
    }

    private List<String> consume(String out, ConsumeOptions.Builder options) {
        topic.consume(home.resolve(out), options);
        List<String> found = new ArrayList<>();
        try (TableReader reader = TableReader.open(home.resolve(out).resolve("sstkit/t"));
                Results rows = reader.select("SELECT id, mail FROM t")) {
            while (rows.next()) {
                found.add(rows.get("mail") + "=" + rows.get("id"));
            }
        }
        return found;
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aKeyThatIsHandedOverBetweenPartitionsNeedsAnOrder(boolean byUpdate) {
        change(0, 1, null, "x");
        change(0, 1, "x", byUpdate ? "y" : null);
        change(1, 2, null, "x");
        String advised = "__timestamp = value.ts_us, * = *";

        assertThatThrownBy(() -> consume("a", keyedBy("mail")))
                .hasMessageContainingAll("offset 1", "one partition", advised);
        assertThat(consume("b", keyedBy("mail").mapping(advised)))
                .contains("x=2")
                .hasSize(byUpdate ? 2 : 1)
                .containsExactlyInAnyOrderElementsOf(consume("c", keyedBy("mail, id")));
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aNullWhoseKeyIsOneValueDeletesNoOtherRow(boolean inNextRun) {
        topic = new MemoryTopic(1, CLOCK);
        String event = "{\"before\":%s,\"after\":%s,\"source\":{},\"op\":\"%s\"}";
        topic.append(0, NOW, "2", event.formatted(null, row(2, "1"), "c"));
        topic.append(0, NOW, "1", event.formatted(null, row(1, "x"), "c"));
        topic.append(0, NOW, "1", event.formatted(row(1, "x"), null, "d"));
        if (inNextRun) {
            consume("a", keyedBy("mail"));
        }
        topic.append(0, NOW, "1", null);
        assertThat(consume("a", keyedBy("mail"))).containsExactly("1=2");
    }

    @Test
    void onePartitionOrdersAHandover() {
        topic = new MemoryTopic(1, CLOCK);
        change(0, 1, null, "x");
        change(0, 1, "x", null);
        change(0, 2, null, "x");
        assertThat(consume("a", keyedBy("mail"))).containsExactly("x=2");
    }

    @Test
    void aDeleteEventThatWasCompactedAwayStopsOnlyATableThatMayHaveItsRow() {
        topic.setDeleteRetention(Duration.ofDays(1));
        change(0, 2, null, "y");
        long insert = change(0, 1, null, "x");
        consume("a", keyedBy("mail, id"));
        topic.clean(0, insert);
        change(0, 3, null, "z");
        topic.clean(0, change(0, 1, "x", null));
        topic.append(0, NOW, "{\"id\":1}", null);

        assertThatThrownBy(() -> consume("a", keyedBy("mail, id")))
                .hasMessageContainingAll("offset 4", "min.compaction.lag.ms", "new directory");
        assertThat(consume("b", keyedBy("mail, id"))).containsExactlyInAnyOrder("y=2", "z=3");
    }

    @Test
    void anUpdateThatWasCompactedAwayStopsATableWhoseKeyItMayHaveChanged() {
        topic.setDeleteRetention(Duration.ofDays(1));
        long insert = change(0, 1, null, "x");
        consume("a", keyedBy("mail, id"));
        consume("same key", keyedBy("id"));
        topic.clean(0, insert);
        topic.clean(0, change(0, 1, "x", "y"));
        change(0, 2, null, "other");
        change(0, 1, "y", "z");

        assertThatThrownBy(() -> consume("a", keyedBy("mail, id")))
                .hasMessageContainingAll("offset 2", "a change of mail", "new directory");
        assertThatThrownBy(() -> consume("b", keyedBy("mail, id")))
                .hasMessageContainingAll("offset 3", "no earlier event", "--whole-old-rows");
        assertThat(
                        consume(
                                "b",
                                keyedBy("mail, id")
                                        .debezium(DebeziumOptions.NONE.wholeOldRows(true))))
                .containsExactlyInAnyOrder("z=1", "other=2")
                .hasSameElementsAs(consume("same key", keyedBy("id")));
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aLargeValueMayHaveGoneWithACompactedEvent(boolean isCompacted) {
        topic.clean(0, change(0, 1, null, "large"));
        change(0, 2, null, "other");
        change(0, 1, "large", "__debezium_unavailable_value");

        if (isCompacted) {
            topic.setDeleteRetention(Duration.ofDays(1));
            assertThatThrownBy(() -> consume("a", keyedBy("id")))
                    .hasMessageContainingAll("offset 2", "TOASTed", "new snapshot");
        } else {
            assertThat(consume("a", keyedBy("id"))).containsExactlyInAnyOrder("null=1", "other=2");
        }
    }

    @Test
    void aRestartDoesNotForgetThatALargeValueMayHaveGone() {
        topic.setDeleteRetention(Duration.ofDays(1));
        topic.clean(0, change(0, 1, null, "large"));
        change(0, 2, null, "other");
        change(0, 1, "large", "__debezium_unavailable_value");

        for (int run = 0; run < 2; run++) {
            assertThatThrownBy(() -> consume("a", keyedBy("id")))
                    .hasMessageContainingAll("offset 2", "TOASTed");
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aNullWhoseEventWentBeforeTheFirstReadingIsNotDatedByKafka(boolean isFirstRecord) {
        topic.setDeleteRetention(Duration.ofDays(1));
        if (!isFirstRecord) {
            change(0, 2, null, "other");
        }
        topic.clean(0, change(0, 1, null, "x"));
        topic.clean(0, change(0, 1, "x", null));
        topic.append(0, NOW, "{\"id\":1}", null);
        change(0, 1, null, "again");

        assertThatThrownBy(
                        () ->
                                consume(
                                        "a",
                                        keyedBy("id").mapping("__timestamp = value.ts_us, * = *")))
                .hasMessageContaining("leave __timestamp out");
        assertThat(consume("b", keyedBy("id"))).contains("again=1");
    }

    @Test
    void aTransactionsMarkerBeforeANullIsNoLoss() {
        change(0, 2, null, "y");
        change(0, 1, null, "x");
        consume("a", keyedBy("mail, id"));
        change(0, 1, "x", null);
        topic.clean(0, topic.append(0, NOW, null, null));
        topic.append(0, NOW, "{\"id\":1}", null);

        assertThat(consume("a", keyedBy("mail, id"))).containsExactly("y=2");
    }
}

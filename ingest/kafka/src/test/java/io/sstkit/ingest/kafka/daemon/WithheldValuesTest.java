package io.sstkit.ingest.kafka.daemon;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.sstkit.inspector.TableReader;
import io.sstkit.inspector.query.Results;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Nulls in an array for which Debezium has no placeholder, in each shape of event. */
class WithheldValuesTest {
    private static final long NOW = 1_800_000_000_000L;
    private static final Clock CLOCK = Clock.fixed(Instant.ofEpochMilli(NOW), ZoneOffset.UTC);
    private static final String SMALL = "[1.5,2.5]";
    private static final String LARGE = "[" + "0.5,".repeat(300) + "1]";
    private static final String ROW_SCHEMA =
            "'type':'struct','name':'t.Value','fields':[{'field':'id','type':'int32'},"
                    + "{'field':'v','type':'array','optional':true,'items':{'type':'double'}}]";

    enum Shape {
        ENVELOPE,
        BARE_ENVELOPE,
        FLATTENED_WITHOUT_OP,
        BARE_FLATTENED
    }

    private final MemoryTopic topic = new MemoryTopic(1, CLOCK);
    private Shape shape = Shape.FLATTENED_WITHOUT_OP;
    @TempDir private Path out;

    private long send(String op, int id, String array) {
        String row = "{'id':%d,'v':%s}".formatted(id, array);
        String envelope = "{'before':null,'after':%s,'source':{},'op':'%s'}".formatted(row, op);
        return append(
                id,
                switch (shape) {
                    case ENVELOPE ->
                            "{'schema':{'type':'struct','fields':[{'field':'after',%s}]},'payload':%s}"
                                    .formatted(ROW_SCHEMA, envelope);
                    case BARE_ENVELOPE -> envelope;
                    case FLATTENED_WITHOUT_OP ->
                            "{'schema':{%s},'payload':%s}".formatted(ROW_SCHEMA, row);
                    case BARE_FLATTENED -> row.replace("}", ",'__op':'" + op + "'}");
                });
    }

    private long append(int id, String value) {
        return topic.append(
                0, NOW, "{\"id\":" + id + "}", value == null ? null : value.replace('\'', '"'));
    }

    private void consume() {
        topic.consume(
                out,
                topic.options("CREATE TABLE t (id int PRIMARY KEY, v list<double>)")
                        .log(note -> {}, warning -> {}));
    }

    private List<Object> idsWithArrays() {
        List<Object> ids = new ArrayList<>();
        try (TableReader reader = TableReader.open(out.resolve("sstkit/t"));
                Results rows = reader.select("SELECT id, v FROM t")) {
            while (rows.next()) {
                if (rows.get("v") != null) {
                    ids.add(rows.get("id"));
                }
            }
        }
        return ids;
    }

    private void assertStopsAt(long offset) {
        assertThatThrownBy(this::consume)
                .hasMessageContaining("offset " + offset + ": the null in v may stand for");
    }

    @ParameterizedTest
    @EnumSource
    void onlyANullAfterALargeArrayStops(Shape given) {
        shape = given;
        send("r", 1, LARGE);
        send("r", 2, null);
        send("u", 2, null);
        send("c", 3, SMALL);
        send("u", 3, null);
        send("u", 3, null);
        send("c", 4, LARGE);
        send("u", 4, SMALL);
        send("u", 4, null);
        send("c", 5, LARGE);
        append(5, null);
        send("c", 5, null);
        assertStopsAt(send("u", 1, null));
        assertThat(idsWithArrays()).containsExactly(1);
    }

    @Test
    void withoutAnOpARowsFirstEventIsInDoubtOnlyBesideLargeArraysAndLostEvents() {
        topic.deleteBefore(0, send("c", 1, LARGE) + 1);
        send("c", 2, SMALL);
        send("c", 3, null);
        send("c", 4, LARGE);
        assertStopsAt(send("u", 1, null));
    }

    @Test
    void plainRowsAreLeftAlone() {
        append(1, "{'id':1,'v':" + LARGE + "}");
        append(1, "{'id':1,'v':null}");
        consume();
        assertThat(idsWithArrays()).isEmpty();
    }
}

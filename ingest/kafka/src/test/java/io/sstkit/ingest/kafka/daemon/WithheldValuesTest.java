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
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Nulls that may stand for a large value, in each shape of event. */
class WithheldValuesTest {
    private static final long NOW = 1_800_000_000_000L;
    private static final Clock CLOCK = Clock.fixed(Instant.ofEpochMilli(NOW), ZoneOffset.UTC);
    private static final String SMALL = "[1.5,2.5]";
    private static final String LARGE = "[" + "0.5,".repeat(300) + "1]";
    private static final String TEXTS = "'type':'array','items':{'type':'string'}";
    private static final String LARGE_TEXTS = "[" + "'ab',".repeat(300) + "'c']";

    enum Shape {
        ENVELOPE,
        BARE_ENVELOPE,
        FLATTENED_WITHOUT_OP,
        BARE_FLATTENED
    }

    private final MemoryTopic topic = new MemoryTopic(1, CLOCK);
    private Shape shape = Shape.FLATTENED_WITHOUT_OP;
    private String type = "'type':'array','items':{'type':'double'}";
    private String column = "v list<double>";
    private UnaryOperator<ConsumeOptions.Builder> options = UnaryOperator.identity();
    @TempDir private Path out;

    private long send(String op, int id, String array) {
        String row = "{'id':%d,'v':%s}".formatted(id, array);
        String schema =
                "'type':'struct','name':'t.Value','fields':[{'field':'id','type':'int32'},"
                        + "{'field':'v','optional':true,%s}]".formatted(type);
        String envelope = "{'before':null,'after':%s,'source':{},'op':'%s'}".formatted(row, op);
        return append(
                id,
                switch (shape) {
                    case ENVELOPE ->
                            "{'schema':{'type':'struct','fields':[{'field':'after',%s}]},'payload':%s}"
                                    .formatted(schema, envelope);
                    case BARE_ENVELOPE -> envelope;
                    case FLATTENED_WITHOUT_OP ->
                            "{'schema':{%s},'payload':%s}".formatted(schema, row);
                    case BARE_FLATTENED -> row.replaceAll("}$", ",'__op':'" + op + "'}");
                });
    }

    private long append(int id, String value) {
        return topic.append(
                0, NOW, "{\"id\":" + id + "}", value == null ? null : value.replace('\'', '"'));
    }

    private void consume() {
        topic.consume(
                out,
                options.apply(topic.options("CREATE TABLE t (id int PRIMARY KEY, " + column + ")"))
                        .log(note -> {}, warning -> {}));
    }

    private List<Object> idsWithValues() {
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
        assertThat(idsWithValues()).containsExactly(1);
    }

    static Stream<Arguments> otherValues() {
        String shapeOf = "{'wkb':'%s','srid':null}";
        return Stream.of(Shape.values())
                .flatMap(
                        each ->
                                Stream.of(
                                        Arguments.of(
                                                each,
                                                "'type':'array','items':{'type':'double'}",
                                                "text",
                                                SMALL,
                                                LARGE),
                                        Arguments.of(
                                                each, TEXTS, "list<text>", "['a']", LARGE_TEXTS),
                                        Arguments.of(
                                                each,
                                                "'type':'struct','fields':[]",
                                                "text",
                                                shapeOf.formatted("AQID"),
                                                shapeOf.formatted("AQID".repeat(900)))));
    }

    @ParameterizedTest
    @MethodSource("otherValues")
    void whateverIsNestedMayBeWithheld(
            Shape given, String declared, String into, String small, String large) {
        shape = given;
        type = declared;
        column = "v " + into;
        send("r", 1, large);
        send("r", 2, small);
        send("u", 2, null);
        assertStopsAt(send("u", 1, null));
        assertThat(idsWithValues()).containsExactly(1);

        options = it -> it.debezium(DebeziumOptions.NONE.realNulls(List.of("V")));
        consume();
        assertThat(idsWithValues()).isEmpty();
    }

    @Test
    void soMayABitString() {
        shape = Shape.BARE_ENVELOPE;
        column = "v blob";
        options = it -> it.debezium(DebeziumOptions.NONE.fieldType("v", "bits(24000)"));
        send("r", 1, "'" + "AQID".repeat(1000) + "'");
        assertStopsAt(send("u", 1, null));
    }

    @ParameterizedTest
    @EnumSource
    void aHundredTagsAreNotLarge(Shape given) {
        shape = given;
        column = "v list<text>";
        type = TEXTS;
        consumeAndExpire(send("r", 1, "[" + "'some-tag',".repeat(99) + "'z']"));
        send("u", 1, null);
        send("c", 2, null);
        consume();
        assertThat(idsWithValues()).isEmpty();
    }

    @Test
    void anyOldValueVouchesForAnArrayOfStringsButForNoOther() {
        shape = Shape.BARE_FLATTENED;
        column = "v text";
        send("r", 1, LARGE_TEXTS);
        send("u", 1, "null,'__before_id':1");
        consume();
        assertThat(idsWithValues()).isEmpty();
        topic.deleteBefore(0, send("r", 2, LARGE));
        assertStopsAt(send("u", 2, "null,'__before_id':2"));
    }

    @Test
    void soMayTheFieldOfAnExpression() {
        shape = Shape.BARE_ENVELOPE;
        column = "w text";
        options = it -> it.set("w = (text) v");
        send("r", 1, LARGE);
        assertStopsAt(send("u", 1, null));
    }

    @ParameterizedTest
    @EnumSource
    void aLargeValueIsRememberedWhenItsEventIsGone(Shape given) {
        shape = given;
        column = "v text";
        type = TEXTS;
        consumeAndExpire(send("r", 1, LARGE_TEXTS));
        assertStopsAt(send("u", 1, null));
        assertThat(idsWithValues()).containsExactly(1);
    }

    @ParameterizedTest
    @EnumSource
    void soIsThatThereNeverWasOne(Shape given) {
        shape = given;
        consumeAndExpire(send("r", 1, SMALL));
        send("u", 1, null);
        consume();
        assertThat(idsWithValues()).isEmpty();
    }

    @ParameterizedTest
    @EnumSource
    void soIsAPlaceholderThatAnyRowHasShown(Shape given) {
        shape = given;
        column = "v list<text>";
        type = TEXTS;
        send("r", 1, LARGE_TEXTS);
        send("r", 2, LARGE_TEXTS);
        send("r", 3, LARGE_TEXTS);
        send("u", 1, null);
        consumeAndExpire(send("u", 2, "['__debezium_unavailable_value']"));
        send("u", 3, null);
        consume();
        assertThat(idsWithValues()).containsExactly(2);
    }

    private void consumeAndExpire(long lastOffset) {
        consume();
        topic.deleteBefore(0, lastOffset + 1);
    }

    @ParameterizedTest
    @EnumSource
    void eventsThatWereNeverReadMayHaveHadOne(Shape given) {
        shape = given;
        topic.deleteBefore(0, send("r", 1, LARGE) + 1);
        send("c", 2, SMALL);
        send("u", 2, null);
        assertStopsAt(send("u", 1, null));
    }

    @Test
    void soMayThoseThatCompactionTookUnread() {
        shape = Shape.ENVELOPE;
        topic.setDeleteRetention(Duration.ofDays(1));
        send("r", 2, SMALL);
        topic.clean(0, send("r", 1, LARGE));
        assertStopsAt(send("u", 1, null));
    }

    @Test
    void aChunkIsDecodedAgainIfAnEarlierOneShowsALargeValue() {
        shape = Shape.BARE_ENVELOPE;
        column = "v text";
        options = it -> it.threads(4);
        for (int id = 2; id < 20_000; id++) {
            send("c", id, id == 12_000 ? LARGE : SMALL);
        }
        assertStopsAt(send("u", 12_000, null));
    }

    @Test
    void plainRowsAreLeftAlone() {
        append(1, "{'id':1,'v':" + LARGE + "}");
        append(1, "{'id':1,'v':null}");
        consume();
        assertThat(idsWithValues()).isEmpty();
    }
}

package io.sstkit.ingest.kafka.daemon;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.sstkit.core.error.SstkitException;
import io.sstkit.ingest.kafka.ConsumeOptions;
import io.sstkit.inspector.TableReader;
import io.sstkit.inspector.query.Results;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Events without schemas, whose old values only their rows' earlier events can prove. */
class OldValuesTest {
    private static final long NOW = 1_800_000_000_000L;
    private static final Clock CLOCK = Clock.fixed(Instant.ofEpochMilli(NOW), ZoneOffset.UTC);

    private record Change(int id, String before, String after, long lsn) {}

    private MemoryTopic topic = new MemoryTopic(1, CLOCK);
    private boolean isFlattened;
    private long lsn;
    private int directory;
    @TempDir private Path home;

    private long change(int id, String before, String after) {
        return send(new Change(id, before, after, ++lsn));
    }

    private long send(Change it) {
        String op = it.before == null ? "c" : it.after == null ? "d" : "u";
        String value =
                isFlattened
                        ? "{'id':%d,'mail':'%s','__op':'%s','__deleted':'%s','__before_mail':'%s'}"
                                .formatted(
                                        it.id,
                                        it.after == null ? it.before : it.after,
                                        op,
                                        it.after == null,
                                        it.before)
                        : "{'before':%s,'after':%s,'source':{'lsn':%d},'op':'%s'}"
                                .formatted(row(it.id, it.before), row(it.id, it.after), it.lsn, op);
        return topic.append(
                0,
                NOW,
                "{\"id\":" + it.id + "}",
                value.replace("'null'", "null").replace('\'', '"'));
    }

    private static String row(int id, String mail) {
        return mail == null ? null : "{'id':%d,'mail':'%s'}".formatted(id, mail);
    }

    private ConsumeOptions.Builder options() {
        return topic.options("CREATE TABLE t (id int, mail text PRIMARY KEY)")
                .log(note -> {}, warning -> {});
    }

    private Map<Integer, String> consume(ConsumeOptions.Builder options) {
        Path out = home.resolve("out" + directory);
        topic.consume(out, options);
        Map<Integer, String> found = new HashMap<>();
        try (TableReader reader = TableReader.open(out.resolve("sstkit/t"));
                Results rows = reader.select("SELECT id, mail FROM t")) {
            while (rows.next()) {
                assertThat(found.put((Integer) rows.get("id"), (String) rows.get("mail"))).isNull();
            }
        }
        return found;
    }

    private void assertStops(String... reasons) {
        assertThatThrownBy(() -> consume(options())).hasMessageContainingAll(reasons);
    }

    /** The table's key is unique in the source, and passes from row to row. */
    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aHistoryWithRepeatsEndsEqualAndWithFillerEndsEqualOrStops(boolean flattened) {
        isFlattened = flattened;
        int stops = 0;
        for (directory = 0; directory < 6; directory++) {
            topic = new MemoryTopic(1, CLOCK);
            Random random = new Random(directory);
            Map<Integer, String> source = new HashMap<>();
            List<Change> sent = new ArrayList<>();
            for (int step = 0; step < 100; step++) {
                sent.add(randomChange(random, source, null));
                int repeats = random.nextInt(10) == 0 ? random.nextInt(sent.size()) : 0;
                send(sent.get(step));
                sent.subList(sent.size() - repeats, sent.size()).forEach(this::send);
            }
            assertThat(consume(options())).isEqualTo(source);
            send(randomChange(random, source, "m0"));
            send(randomChange(random, source, "m0"));
            try {
                assertThat(consume(options())).isEqualTo(source);
            } catch (SstkitException stop) {
                assertThat(stop).hasMessageContaining("mail is filler");
                stops++;
            }
        }
        assertThat(stops).isPositive();
    }

    private Change randomChange(Random random, Map<Integer, String> source, String filler) {
        int id = 1 + random.nextInt(3);
        String before = source.remove(id);
        String after = null;
        while (after == null || source.containsValue(after)) {
            after = "m" + random.nextInt(5);
        }
        if (before != null && random.nextInt(3) == 0) {
            after = null;
        } else {
            source.put(id, after);
        }
        return new Change(id, before == null || filler == null ? before : filler, after, ++lsn);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aValueThatTheRowOnceHadIsFillerAfterARestartToo(boolean flattened) {
        isFlattened = flattened;
        change(1, null, "default");
        change(1, "default", "x");
        change(1, "x", "y");
        assertThat(consume(options())).isEqualTo(Map.of(1, "y"));
        change(1, "default", "x");
        assertStops("offset 3", "mail is filler", "REPLICA IDENTITY FULL");
    }

    @Test
    void otherRowsProveNothing() {
        change(1, null, "x");
        change(1, "x", "y");
        change(1, "y", "0");
        change(1, "0", null);
        change(2, "unseen", "z");
        assertStops("offset 4", "may be filler", "no earlier event", "--whole-old-rows");
    }

    /** The deletion is of another row, under REPLICA IDENTITY USING INDEX (mail). */
    @Test
    void aLaterEventOfTheRowWithKeyZeroExcusesNoFillerKey() {
        change(0, null, "x");
        change(1, null, "y");
        change(0, "y", null);
        change(0, "x", "x");
        assertStops("offset 2", "id may be filler");
    }

    @Test
    void anLsnShowsARepeatBeforeTheRestHasCome() {
        change(1, null, "x");
        Change first = new Change(1, "x", "y", ++lsn);
        Change second = new Change(1, "y", "z", ++lsn);
        List.of(first, second, first).forEach(this::send);
        topic.consume(home.resolve("out0"), options());
        send(second);
        assertThat(consume(options())).isEqualTo(Map.of(1, "z"));
    }

    @Test
    void aRowsLastEventIsFoundFarBackByAnyThread() {
        IntStream.rangeClosed(1, 20_000).forEach(id -> change(id, null, "x" + id));
        IntStream.rangeClosed(2, 20_000).forEach(id -> change(id, "x" + id, "y" + id));
        IntStream.rangeClosed(2, 20_000).forEach(id -> change(id, "y" + id, null));
        assertThat(consume(options().threads(4))).isEqualTo(Map.of(1, "x1"));
    }

    /** The daemon applies the second event itself, and it is gone before anyone asks about it. */
    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void anEventThatKafkaRemovesBetweenTwoQuestionsLeavesNoStaleProof(boolean byCompaction) {
        topic.setDeleteRetention(Duration.ofDays(1));
        change(1, null, "x");
        long first = change(1, "x", "default");
        List<Runnable> steps = new ArrayList<>();
        long[] second = {0};
        steps.add(() -> second[0] = change(1, null, "y"));
        steps.add(
                () -> {
                    if (byCompaction) {
                        LongStream.of(0, first, second[0]).forEach(at -> topic.clean(0, at));
                    } else {
                        topic.deleteBefore(0, second[0] + 1);
                    }
                    change(1, "default", null);
                });
        ConsumeOptions.Builder daemon =
                options()
                        .untilCaughtUp(false)
                        .flushInterval(Duration.ofMillis(1))
                        .log(
                                note -> {
                                    if (note.contains("Published")) {
                                        steps.remove(0).run();
                                    }
                                },
                                warning -> {});
        assertThatThrownBy(() -> consume(daemon))
                .hasMessageContainingAll("offset 3", "no earlier event");
    }
}

package io.sstkit.ingest.kafka.daemon;

import static org.assertj.core.api.Assertions.assertThat;

import io.sstkit.ingest.kafka.position.Position;
import java.nio.ByteBuffer;
import java.time.Clock;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.TopicPartition;
import org.junit.jupiter.api.Test;

class RecordChunkTest {
    private final TopicState state =
            new TopicState("id", 1, Map.of(), Map.of(), Optional.empty(), Optional.empty());
    private final PartitionReader reader =
            new PartitionReader(
                    new TopicPartition("t", 0),
                    List.of(Position.startingAt(0)),
                    state,
                    false,
                    Clock.systemUTC());
    private final RecordChunk chunk = new RecordChunk(null, 1, RecordChunk.FULL_BYTES, null);

    @Test
    void headersFillItAsValuesDo() {
        ConsumerRecord<ByteBuffer, ByteBuffer> record =
                new ConsumerRecord<>("t", 0, 0, null, ByteBuffer.allocate(0));
        record.headers().add("trace", new byte[600_000]).add("none", null);
        for (int round = 0; round < 2; round++) {
            chunk.add(reader, record, 1);
            assertThat(chunk.isFull()).isFalse();
            chunk.add(reader, record, 2);
            assertThat(chunk.isFull()).isTrue();
            chunk.clear();
        }
    }

    @Test
    void smallRecordsCannotKeepManyFetchesAlive() {
        byte[] fetch = new byte[RecordChunk.FULL_BYTES];
        chunk.add(reader, recordIn(fetch), 1);
        chunk.add(reader, recordIn(fetch), 2);
        assertThat(chunk.isFull()).isFalse();
        chunk.add(reader, recordIn(fetch.clone()), 3);
        assertThat(chunk.isFull()).isTrue();
    }

    @Test
    void recordsThatShrankCountForLessButTheirFetchesDoNot() {
        byte[] fetch = new byte[RecordChunk.FULL_BYTES];
        assertThat(fillFrom(fetch)).isOne();
        chunk.noteDecoded(fetch.length / 4);
        assertThat(chunk.isBulky()).isFalse();
        assertThat(fillFrom(fetch)).isEqualTo(3);
        chunk.noteDecoded(0);
        assertThat(chunk.isBulky()).isTrue();
        assertThat(fillFrom(fetch)).isEqualTo(8);

        chunk.clear();
        chunk.add(reader, recordIn(fetch), 1);
        chunk.add(reader, recordIn(new byte[2 * fetch.length]), 2);
        assertThat(chunk.isFull()).isTrue();
    }

    /** How many values of this size fill the empty chunk. */
    private int fillFrom(byte[] value) {
        chunk.clear();
        int count = 0;
        while (!chunk.isFull()) {
            chunk.add(
                    reader, new ConsumerRecord<>("t", 0, 0, null, ByteBuffer.wrap(value)), ++count);
        }
        return count;
    }

    private static ConsumerRecord<ByteBuffer, ByteBuffer> recordIn(byte[] fetch) {
        return new ConsumerRecord<>("t", 0, 0, null, ByteBuffer.wrap(fetch, 100, 10));
    }
}

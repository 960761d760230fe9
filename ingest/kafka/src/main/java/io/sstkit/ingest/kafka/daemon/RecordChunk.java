package io.sstkit.ingest.kafka.daemon;

import io.sstkit.core.error.MalformedValueException;
import io.sstkit.core.error.SstkitException;
import io.sstkit.ingest.kafka.record.Message;
import io.sstkit.ingest.kafka.record.Payload;
import io.sstkit.ingest.kafka.record.RecordDecoder;
import io.sstkit.writer.sort.MutationBatch;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.header.Header;
import org.jspecify.annotations.Nullable;

/**
 * Consecutive records, and the mutations that they become. Their bytes stay where Kafka's client
 * received them. All else is copied out of the client's objects, so that those die young.
 */
final class RecordChunk {
    /** The size for a daemon of one topic and one table. */
    static final int FULL_BYTES = 1 << 20;

    /** Bounds what a chunk can grow to if its records suddenly stop shrinking. */
    private static final int MAX_SHRINKAGE = 8;

    private static final int BYTES_PER_RECORD = 64;

    /** A record that was not applied: a bad one, or one whose schema could not be had. */
    record Failure(int index, SstkitException cause) {}

    /**
     * What consecutive records mostly have in common, so that one object serves them all.
     *
     * @param resumeOffsets {@link PartitionReader#resumeOffsets} as of when they were read
     */
    @SuppressWarnings("ArrayRecordComponent") // Never compared or hashed.
    private record Origin(
            PartitionReader reader,
            long @Nullable [] resumeOffsets,
            Message.Gap gap,
            boolean isOnlyPartition,
            Header[] headers) {}

    private final RecordDecoder decoder;
    private final int fullBytes;
    private final Message message = new Message();
    private final Origin[] origins;
    private final long[] offsets;
    private final long[] recordTimes;
    private final long[] writeTimes;
    private final Slices keys;
    private final Slices values;
    private final List<PartitionReader> readers = new ArrayList<>();
    private final List<Failure> rejected = new ArrayList<>();
    private @Nullable Failure halt;
    private int size;
    private long bytes;

    /** What else its records keep alive of the fetches after the first. */
    private long heldBytes;

    private int shrinkage = 1;
    private int knownLargeFields;

    /** The array that the last key or value lay in. */
    private byte @Nullable [] lastArray;

    private final long[] accepted;
    private final long[] blanks;

    RecordChunk(RecordDecoder decoder, int tables, int fullBytes, Lookback lookback) {
        message.setLog(lookback);
        this.decoder = decoder;
        this.fullBytes = fullBytes;
        int capacity = fullBytes / BYTES_PER_RECORD;
        origins = new Origin[capacity];
        offsets = new long[capacity];
        recordTimes = new long[capacity];
        writeTimes = new long[capacity];
        keys = new Slices(capacity);
        values = new Slices(capacity);
        accepted = new long[tables];
        blanks = new long[tables];
    }

    void add(
            PartitionReader reader, ConsumerRecord<ByteBuffer, ByteBuffer> record, long writeTime) {
        origins[size] = originOf(reader, record);
        offsets[size] = record.offset();
        recordTimes[size] = record.timestamp();
        writeTimes[size] = writeTime;
        keys.add(record.key());
        values.add(record.value());
        size++;
    }

    private Origin originOf(PartitionReader reader, ConsumerRecord<?, ?> record) {
        Message.Gap gap = reader.gapBefore(record.offset(), record.timestamp());
        Header[] headers = record.headers().toArray();
        Origin last = size == 0 ? null : origins[size - 1];
        if (last != null
                && last.reader == reader
                && last.resumeOffsets == reader.resumeOffsets()
                && last.gap == gap
                && last.isOnlyPartition == reader.isOnlyPartition()
                && last.headers.length + headers.length == 0) {
            return last;
        }
        if (last == null || last.reader != reader) {
            readers.add(reader);
        }
        for (Header header : headers) {
            byte[] value = header.value();
            bytes += value == null ? 0 : value.length;
        }
        return new Origin(reader, reader.resumeOffsets(), gap, reader.isOnlyPartition(), headers);
    }

    boolean isWorthDecoding() {
        return bytes >= fullBytes / 2;
    }

    boolean isEmpty() {
        return size == 0;
    }

    /**
     * Records that shrink when decoded count for that much less. Each batch costs the sorter a step
     * for each of its buckets, however few rows it has.
     */
    boolean isFull() {
        return size == offsets.length || bytes >= (fullBytes - heldBytes) * shrinkage;
    }

    /**
     * Takes the size of the largest batch that it became, and expects its next records to match.
     */
    void noteDecoded(int batchBytes) {
        shrinkage = (int) Math.max(1, Math.min(MAX_SHRINKAGE, bytes / (batchBytes + 1L)));
    }

    /** Whether its records were many times as large as their rows, as are those with a schema. */
    boolean isBulky() {
        return shrinkage == MAX_SHRINKAGE;
    }

    void clear() {
        // A key, value or header keeps alive the whole fetch that it came in.
        Arrays.fill(origins, 0, size, null);
        Arrays.fill(keys.arrays, 0, size, null);
        Arrays.fill(values.arrays, 0, size, null);
        readers.clear();
        lastArray = null;
        bytes = 0;
        heldBytes = 0;
        size = 0;
    }

    /** Whether the table at this place has yet to get this record. */
    boolean isFor(int place, int index) {
        long[] resume = origins[index].resumeOffsets;
        return resume == null || offsets[index] >= resume[place];
    }

    /**
     * Fills a batch for each table, up to the first failure after so many bad records. It may be
     * repeated.
     */
    void decode(MutationBatch[] batches, long allowedErrors, long now) {
        Arrays.stream(batches).forEach(MutationBatch::clear);
        rejected.clear();
        halt = null;
        knownLargeFields = countLargeFields();
        Arrays.fill(accepted, 0);
        Arrays.fill(blanks, 0);
        for (int i = 0; i < size && halt == null; i++) {
            try {
                decode(i, batches, now);
            } catch (SstkitException e) {
                if (e instanceof MalformedValueException && rejected.size() < allowedErrors) {
                    rejected.add(new Failure(i, e));
                } else {
                    halt = new Failure(i, e);
                }
            }
        }
    }

    private void decode(int index, MutationBatch[] batches, long now) {
        Origin origin = origins[index];
        if (index == 0 || origin != origins[index - 1] || origin.resumeOffsets != null) {
            for (int place = 0; place < batches.length; place++) {
                decoder.setTaking(place, isFor(place, index));
            }
        }
        decoder.decode(
                message(index), origin.reader.id.partition(), writeTimes[index], now, batches);
        for (int place = 0; place < batches.length; place++) {
            accepted[place] += decoder.isTaking(place) ? 1 : 0;
            blanks[place] += decoder.blanks(place);
        }
    }

    /** Whether a field has proved to have large values since, which puts its nulls in doubt. */
    boolean isOutOfDate() {
        return countLargeFields() != knownLargeFields;
    }

    private int countLargeFields() {
        int count = 0;
        for (int i = 0; i < readers.size(); i++) {
            count += readers.get(i).facts.largeFieldCount();
        }
        return count;
    }

    /** How many records went into the table at this place. */
    long accepted(int place) {
        return accepted[place];
    }

    List<Failure> rejected() {
        return rejected;
    }

    /** What ended the decoding early, if anything. */
    @Nullable Failure halt() {
        return halt;
    }

    /** How many fields were without a value, and left their columns as they are. */
    long blanks(int place) {
        return blanks[place];
    }

    /** Tells each partition how far the decoding came, and returns the number of those records. */
    int markApplied() {
        int end = halt == null ? size : halt.index();
        for (int i = 0; i < end; i++) {
            if (i + 1 == end || origins[i + 1].reader != origins[i].reader) {
                origins[i].reader.applied(offsets[i], writeTimes[i]);
            }
        }
        return end;
    }

    /** Borrowed until the next call. */
    Message message(int index) {
        Origin origin = origins[index];
        keys.lend(index, message.key());
        values.lend(index, message.value());
        message.setHeaders(origin.headers);
        message.setPlace(origin.gap, origin.isOnlyPartition);
        message.setOffset(offsets[index]);
        message.setFacts(origin.reader.facts);
        return message;
    }

    TopicPartition partition(int index) {
        return origins[index].reader.id;
    }

    long offset(int index) {
        return offsets[index];
    }

    long recordTime(int index) {
        return recordTimes[index];
    }

    /** Where the key, or the value, of each record lies. */
    private final class Slices {
        private static final byte[] NONE = {};

        final byte[][] arrays;
        private final int[] starts;
        private final int[] lengths;

        Slices(int capacity) {
            arrays = new byte[capacity][];
            starts = new int[capacity];
            lengths = new int[capacity];
        }

        void add(@Nullable ByteBuffer source) {
            if (source == null) {
                arrays[size] = NONE;
                starts[size] = 0;
                lengths[size] = Message.ABSENT;
                return;
            }
            byte[] array = source.array();
            arrays[size] = array;
            starts[size] = source.arrayOffset() + source.position();
            lengths[size] = source.remaining();
            bytes += lengths[size];
            // Each further fetch counts in full: one record may be all that is left of its aborts.
            if (lastArray != null && array != lastArray) {
                heldBytes += array.length - lengths[size];
            }
            lastArray = array;
        }

        void lend(int index, Payload payload) {
            payload.set(arrays[index], starts[index], lengths[index]);
        }
    }
}

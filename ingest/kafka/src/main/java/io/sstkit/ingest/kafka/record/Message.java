package io.sstkit.ingest.kafka.record;

import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import org.apache.kafka.common.header.Header;
import org.jspecify.annotations.Nullable;

/** A Kafka record's key, value and headers. Reused; its bytes are borrowed. */
public final class Message {
    /** The length of a key or value that is null. */
    public static final int ABSENT = -1;

    /** What lies between a record and the one before it. */
    public enum Gap {
        /** Nothing, or only what transactions leave. */
        NONE,
        /**
         * The same, but compaction has removed unread records further back, which this may have
         * replaced.
         */
        EARLIER,
        /**
         * Offsets without records, of which nothing is known, as if the settings cannot be read.
         */
        UNEXPLAINED,
        /** Offsets without records, which cannot have changed a row that was already read. */
        HARMLESS,
        /** Offsets that the log's compaction may have emptied since earlier records were read. */
        MISSED;

        boolean isEmpty() {
            return this == NONE || this == EARLIER;
        }

        /** Whether compaction may have removed an unread record of the same key. */
        boolean followsCompaction() {
            return this != NONE && this != UNEXPLAINED;
        }
    }

    /** The topic that a record came from. */
    public interface Log {
        /**
         * Gives those records that a partition has from one offset up to before another, in order.
         * The gap before one is MISSED if retention made it, and UNEXPLAINED if compaction may
         * have.
         *
         * @return where the partition ends
         */
        long read(int partition, long from, long to, Consumer<Message> each);

        /** Sets memory aside for what is learned from such reading, and returns how many bytes. */
        long takeMemory();

        /** A snapshot follows earlier events here. Returns only if the user accepts that. */
        void reportSnapshot(int partition, long offset);
    }

    private final Payload key = new Payload(this, "key");
    private final Payload value = new Payload(this, "value");
    private Header[] headers = {};
    private Gap gap = Gap.NONE;
    private boolean isOnlyPartition = true;
    private long offset;
    private @Nullable Log log;
    private @Nullable PartitionFacts facts;

    int partition;

    /** Whether its JSON is Debezium's, which encodes some values in ways of its own. */
    boolean isFromDebezium;

    public void setHeaders(Header[] newHeaders) {
        headers = newHeaders;
    }

    /** Says what came before it, and whether its partition is the topic's only one. */
    public void setPlace(Gap before, boolean inOnlyPartition) {
        gap = before;
        isOnlyPartition = inOnlyPartition;
    }

    public void setOffset(long newOffset) {
        offset = newOffset;
    }

    long offset() {
        return offset;
    }

    public void setLog(Log ofItsTopic) {
        log = ofItsTopic;
    }

    Log log() {
        return Objects.requireNonNull(log);
    }

    public void setFacts(PartitionFacts ofItsPartition) {
        facts = ofItsPartition;
    }

    PartitionFacts facts() {
        return Objects.requireNonNull(facts);
    }

    /** Slow: it asks the broker. */
    long readPartition(long from, long to, Consumer<Message> each) {
        return log().read(partition, from, to, each);
    }

    boolean hasDebeziumHeader() {
        for (Header header : headers) {
            if (header.key().startsWith("__debezium.")) {
                return true;
            }
        }
        return false;
    }

    Gap gap() {
        return gap;
    }

    /** Whether Kafka keeps its order with all other records of the topic. */
    boolean isInTotalOrder() {
        return partition == 0 && isOnlyPartition;
    }

    public Payload key() {
        return key;
    }

    public Payload value() {
        return value;
    }

    public List<Header> headers() {
        return Arrays.asList(headers);
    }

    @Nullable Header lastHeader(String name) {
        for (int i = headers.length - 1; i >= 0; i--) {
            if (headers[i].key().equals(name)) {
                return headers[i];
            }
        }
        return null;
    }
}

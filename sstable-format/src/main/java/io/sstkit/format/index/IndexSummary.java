package io.sstkit.format.index;

import io.sstkit.core.error.CorruptFileException;
import io.sstkit.core.schema.PartitionKeys;
import io.sstkit.core.token.PartitionKey;
import io.sstkit.core.token.Partitioner;
import io.sstkit.format.index.file.FileInput;
import io.sstkit.storage.ReadableFile;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Searches what {@link SummaryWriter} wrote, without reading it whole. Thread-safe. */
final class IndexSummary {
    /** In an object store, fetching so much takes about as long as one step of a search. */
    private static final int PREFETCHED_SIZE = 1 << 20;

    private final ReadableFile file;
    private final Partitioner partitioner;
    private final int count;
    private final long samplesSize;
    private final PartitionKey firstKey;
    private final PartitionKey lastKey;

    IndexSummary(ReadableFile file, Partitioner partitioner) {
        this.file = file;
        this.partitioner = partitioner;
        if (file.size() <= PREFETCHED_SIZE) {
            file.prefetch(0, file.size());
        }
        FileInput in = new FileInput(file, 0);
        int interval = in.readInt();
        count = in.readInt();
        samplesSize = in.readLong();
        int level = in.readInt();
        if (interval <= 0
                || count < 0
                || level <= 0
                || level > SummaryWriter.FULL_SAMPLING
                || samplesSize < (long) (Integer.BYTES + Long.BYTES) * count
                || samplesSize > file.size()) {
            throw file.corruptAt(
                    0, "expected the header of a summary of " + file.size() + " bytes");
        }
        in.seek(keyRangeStart());
        firstKey = readKey(in, in.readInt());
        lastKey = readKey(in, in.readInt());
    }

    int count() {
        return count;
    }

    PartitionKey firstKey() {
        return firstKey;
    }

    PartitionKey lastKey() {
        return lastKey;
    }

    /**
     * The last sample that passes the test; null if none. The keys that pass must all come first.
     */
    @Nullable Sample lastSample(Predicate<PartitionKey> test) {
        Sample found = null;
        int low = 0;
        int high = count - 1;
        while (low <= high) {
            int middle = (low + high) >>> 1;
            Sample sample = sample(middle);
            if (test.test(sample.key())) {
                found = sample;
                low = middle + 1;
            } else {
                high = middle - 1;
            }
        }
        return found;
    }

    Sample sample(int number) {
        long pointer = SummaryWriter.HEADER_SIZE + (long) Integer.BYTES * number;
        FileInput in = new FileInput(file, pointer);
        long start = Integer.reverseBytes(in.readInt());
        long end = number + 1 < count ? Integer.reverseBytes(in.readInt()) : samplesSize;
        if (start < (long) Integer.BYTES * count || end > samplesSize) {
            throw file.corruptAt(pointer, "sample " + number + " lies outside the samples");
        }
        long offset = SummaryWriter.HEADER_SIZE + start;
        in.seek(offset);
        PartitionKey key = readKey(in, end - start - Long.BYTES);
        return new Sample(key, Long.reverseBytes(in.readLong()), offset);
    }

    private PartitionKey readKey(FileInput in, long length) {
        if (length < 0 || length > PartitionKeys.MAX_LENGTH) {
            throw file.corruptAt(in.offset(), "a key cannot be " + length + " bytes long");
        }
        return partitioner.key(in.readBytes((int) length));
    }

    private long keyRangeStart() {
        return SummaryWriter.HEADER_SIZE + samplesSize;
    }

    CorruptFileException wrongSample(Sample sample) {
        return file.corruptAt(sample.offset(), "this sample does not match its entry in Index.db");
    }

    CorruptFileException wrongKeyRange() {
        return file.corruptAt(keyRangeStart(), "the first and last key are not those of Index.db");
    }

    /**
     * One sampled key.
     *
     * @param entryStart where the key's entry starts in Index.db
     * @param offset where the sample itself lies
     */
    record Sample(PartitionKey key, long entryStart, long offset) {}
}

package io.sstkit.format.data;

import io.sstkit.core.bytes.ByteReader;
import io.sstkit.core.bytes.ByteWriter;
import io.sstkit.core.row.Clustering;
import io.sstkit.core.row.Partition;
import io.sstkit.core.row.Row;
import io.sstkit.core.row.StoredRun;
import io.sstkit.core.work.SpareThreads;
import io.sstkit.core.work.SpareThreads.Chore;
import io.sstkit.format.chunk.ChunkWriter;
import io.sstkit.format.row.RowEncoder;
import io.sstkit.format.row.RowLayout;
import io.sstkit.format.row.RunCopier;
import io.sstkit.storage.InterruptedWorkException;
import org.jspecify.annotations.Nullable;

/**
 * Writes partitions into a stream of chunks, which it does not own. For one thread at a time.
 *
 * <p>A spare thread, if there is one, compresses and writes a full buffer while the next is filled.
 * So leave the chunk writer alone until this one is flushed or closed.
 */
public final class DataWriter implements AutoCloseable {
    private static final int FLUSH_SIZE = 128 * 1024;

    private final ChunkWriter chunks;
    private final RowEncoder encoder;
    private final ByteWriter buffer = new ByteWriter(FLUSH_SIZE + 4096);
    private final ByteWriter full = new ByteWriter(0);
    private final Runnable storeFull;
    private @Nullable Chore storing;
    private long storedBytes;
    private long flushed;
    private long previousStart;
    private boolean hasItem;
    private final ByteReader lastItem = new ByteReader();
    private final Clustering lastPlace = new Clustering();
    private final Clustering placeHandedOver = new Clustering();
    private final ByteWriter lastPlaceStore = new ByteWriter(0);

    public DataWriter(ChunkWriter chunks, RowLayout layout) {
        this.chunks = chunks;
        this.encoder = new RowEncoder(layout);
        this.storeFull = () -> chunks.write(full.array(), 0, full.size());
    }

    /** Where whatever is written next will start. */
    public long position() {
        return flushed + buffer.size();
    }

    /**
     * The stream's size on disk, without its last two buffers. So the result does not depend on
     * threads.
     */
    public long storedBytes() {
        return storedBytes;
    }

    public void startPartition(Partition partition) {
        previousStart = position();
        encoder.writePartitionStart(partition, buffer);
    }

    /** Takes back the start of a partition that has had no item. */
    public void cancelPartition() {
        buffer.setSize((int) (previousStart - flushed));
    }

    /** Only buffers the item: follow with {@link #storeIfFull}, at the latest when it is full. */
    public void add(Row item) {
        long start = position();
        encoder.writeItem(item, start - previousStart, buffer);
        previousStart = start;
        hasItem = true;
    }

    /**
     * Adds rows of the run that follows the row added last, until the buffer is full or reaches a
     * position. Returns whether it has added any.
     */
    public boolean addRun(RunCopier copier, StoredRun run, Row last, long endPosition) {
        int lastStart = (int) (previousStart - flushed);
        int fullSize = (int) Math.min(FLUSH_SIZE, endPosition - flushed);
        int start = copier.copy(run, last, lastStart, buffer, fullSize);
        previousStart = flushed + start;
        return start != lastStart;
    }

    /**
     * The place of the item added last, borrowed until the next is. It is read back from the
     * buffer, since it is needed too seldom to be worth a copy of each.
     */
    public Clustering lastPlace() {
        if (previousStart >= flushed) {
            int start = (int) (previousStart - flushed);
            lastItem.wrap(buffer.array(), start, buffer.size() - start);
            encoder.readPlace(lastItem, lastPlace);
            return lastPlace;
        }
        return placeHandedOver;
    }

    public void endPartition() {
        encoder.writePartitionEnd(buffer);
        hasItem = false;
        storeIfFull();
    }

    public boolean isFull() {
        return buffer.size() >= FLUSH_SIZE;
    }

    public void storeIfFull() {
        if (isFull()) {
            handOver();
        }
    }

    private void handOver() {
        if (hasItem && previousStart >= flushed) {
            placeHandedOver.copyFrom(lastPlace(), lastPlaceStore);
        }
        awaitStored();
        storedBytes = chunks.storedBytes();
        flushed += buffer.size();
        full.swap(buffer);
        storing = SpareThreads.tryStart(storeFull);
        if (storing == null) {
            storeFull.run();
            full.swap(buffer);
        }
        buffer.clear();
    }

    private void awaitStored() {
        Chore chore = storing;
        storing = null;
        if (chore != null) {
            chore.await();
            // An interrupt does not reach the spare thread, so check for it here.
            InterruptedWorkException.check(chunks.location());
        }
    }

    /** Hands all that is buffered to the chunk writer. */
    public void flush() {
        handOver();
        awaitStored();
    }

    /** Lets go of the chunk writer, without flushing. */
    @Override
    public void close() {
        awaitStored();
    }
}

package io.sstkit.s3;

import io.sstkit.storage.InterruptedWorkException;
import io.sstkit.storage.ReadableFile;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.Future;
import org.jspecify.annotations.Nullable;

/**
 * A remote file, read in blocks. A jump fetches a few kilobytes. Reading that goes on in order is a
 * <em>run</em>: the longer it gets, the more is fetched ahead of it, several blocks at a time, so
 * that a scan does not wait for round trips. Each thread may have a run of its own.
 */
final class PrefetchingFile implements ReadableFile {
    private static final int PAGE_SIZE = 4 << 10;

    /** Such a file is fetched on opening, so that an SSTable's components arrive side by side. */
    private static final int SMALL_FILE = 16 << 10;

    /** Such a file is fetched whole, since a search through it would take several round trips. */
    private static final int ONE_BLOCK_FILE = 64 << 10;

    /** A shorter run may well be one partition. */
    private static final int MIN_RUN = 96 << 10;

    private static final int MAX_BLOCK = 4 << 20;
    private static final int MAX_AHEAD = 32 << 20;

    /** Makes one request. */
    interface RangeSource {
        byte[] fetch(long start, int length);
    }

    /** A range that has been asked for. */
    static final class Block {
        private final long start;
        private final int length;
        private final Future<byte[]> bytes;

        /** The bytes that are read in order before its start. */
        private final long run;

        /** Whether the block after it has been fetched, even if that is gone again. */
        private boolean isContinued;

        /** How many of its bytes readers have taken. Threads may share a block. */
        private long served;

        private Block(long start, int length, long run, Future<byte[]> bytes) {
            this.start = start;
            this.length = length;
            this.run = run;
            this.bytes = bytes;
        }

        int length() {
            return length;
        }

        private long end() {
            return start + length;
        }
    }

    private final String location;
    private final long size;
    private final RangeSource source;
    private final BlockBudget budget;

    /** By their starts; none overlap. Guarded by the budget. */
    private final TreeMap<Long, Block> blocks = new TreeMap<>();

    PrefetchingFile(String location, long size, RangeSource source, BlockBudget budget) {
        this.location = location;
        this.size = size;
        this.source = source;
        this.budget = budget;
        if (size > 0 && size <= SMALL_FILE) {
            synchronized (budget) {
                request(0, size, 0);
            }
        }
    }

    @Override
    public String location() {
        return location;
    }

    @Override
    public long size() {
        return size;
    }

    @Override
    public void read(long position, byte[] target, int offset, int length) {
        requireRange(position, length);
        InterruptedWorkException.check(location);
        for (int done = 0; done < length; ) {
            Block block = blockToRead(position + done, length - done);
            int from = (int) (position + done - block.start);
            int count = Math.min(length - done, block.length - from);
            System.arraycopy(bytesOf(block), from, target, offset + done, count);
            done += count;
        }
    }

    @Override
    public void prefetch(long position, long length) {
        boolean isWhole = size <= ONE_BLOCK_FILE;
        long wantedEnd = position + length;
        long end = isWhole ? size : Math.min(size, wantedEnd + (-wantedEnd & PAGE_SIZE - 1));
        long at = isWhole ? 0 : Math.max(0, position - position % PAGE_SIZE);
        synchronized (budget) {
            while (at < end && budget.hasRoomAhead((int) Math.min(MAX_BLOCK, end - at))) {
                Block block = blockAt(at);
                at = (block != null ? block : request(at, end - at, 0)).end();
            }
        }
    }

    private byte[] bytesOf(Block block) {
        try {
            return S3Connection.await(block.bytes, location);
        } catch (RuntimeException e) {
            drop(block); // A later read asks again.
            throw e;
        }
    }

    /** The block that holds a position, which may still be on its way. */
    private Block blockToRead(long position, int wanted) {
        synchronized (budget) {
            Block block = blockAt(position);
            if (block == null && size <= ONE_BLOCK_FILE) {
                block = request(0, size, 0);
            } else if (block == null) {
                Map.Entry<Long, Block> below = blocks.lowerEntry(position);
                long start =
                        Math.max(
                                position - position % PAGE_SIZE,
                                below == null ? 0 : below.getValue().end());
                Block previous = blockAt(start - 1);
                long run = previous == null ? 0 : previous.run + previous.length;
                long needed = position + wanted - start;
                block =
                        request(
                                start,
                                Math.max(
                                        needed + (-needed & PAGE_SIZE - 1), Math.min(run, MIN_RUN)),
                                run);
            }
            block.served += Math.min(wanted, block.end() - position);
            budget.touch(block);
            if (block.run >= MIN_RUN) {
                dropBehind(block);
                requestAhead(block);
            }
            return block;
        }
    }

    private @Nullable Block blockAt(long position) {
        Map.Entry<Long, Block> floor = blocks.floorEntry(position);
        return floor != null && position < floor.getValue().end() ? floor.getValue() : null;
    }

    /** Keeps the block just before this one, since readers often step back a little. */
    private void dropBehind(Block current) {
        Block previous = blockAt(current.start - 1);
        Block passed = previous == null ? null : blockAt(previous.start - 1);
        if (passed != null && passed.served >= passed.length) {
            drop(passed);
        }
    }

    private void requestAhead(Block current) {
        long ahead = Math.min(MAX_AHEAD, 4 * current.run);
        int length = (int) Math.min(MAX_BLOCK, ahead / 2);
        long limit = Math.min(size, current.end() + ahead);
        for (Block last = current; last.end() < limit; ) {
            Block next = blockAt(last.end());
            long run = last.run + last.length;
            // Another thread's share of the file starts here: it has a run of its own, or it has
            // already read and dropped what was fetched.
            boolean isTaken = next == null ? last.isContinued : next.run != run;
            if (isTaken || (next == null && !budget.hasRoomAhead(length))) {
                return;
            }
            last.isContinued = true;
            last = next != null ? next : request(last.end(), length, run);
        }
    }

    private Block request(long start, long wanted, long run) {
        Long following = blocks.higherKey(start);
        int length =
                (int)
                        Math.min(
                                Math.min(wanted, MAX_BLOCK),
                                (following == null ? size : following) - start);
        Block block =
                new Block(
                        start, length, run, S3Connection.start(() -> source.fetch(start, length)));
        budget.add(block, this);
        blocks.put(start, block);
        return block;
    }

    /** A reader that is already waiting for the block still gets it. */
    void drop(Block block) {
        synchronized (budget) {
            blocks.remove(block.start, block);
            budget.remove(block);
        }
    }

    @Override
    public void close() {
        synchronized (budget) {
            for (Block block : List.copyOf(blocks.values())) {
                block.bytes.cancel(false);
                drop(block);
            }
        }
    }
}

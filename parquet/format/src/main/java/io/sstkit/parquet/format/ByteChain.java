package io.sstkit.parquet.format;

import io.sstkit.core.bytes.ByteWriter;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Consumer;

/**
 * Bytes in a list of blocks, so that neither growing nor joining copies more than a block. For one
 * thread at a time, though chains that share their spare blocks may be on different threads.
 */
final class ByteChain extends OutputStream {
    private static final int BLOCK_BYTES = 256 << 10;

    private final Queue<ByteWriter> spare;
    private final List<ByteWriter> blocks = new ArrayList<>();

    /** It follows the blocks. It starts small, since a wide table has many short chunks. */
    private ByteWriter tail = new ByteWriter(0);

    private long size;

    ByteChain() {
        this(new ConcurrentLinkedQueue<>());
    }

    private ByteChain(Queue<ByteWriter> spare) {
        this.spare = spare;
    }

    /** An empty chain that shares this one's spare blocks. */
    ByteChain sibling() {
        return new ByteChain(spare);
    }

    /** The same for a chain that will be drained, which takes as many blocks as it gives back. */
    ByteChain siblingToDrain() {
        ByteChain chain = sibling();
        chain.tail = spareBlock();
        return chain;
    }

    long size() {
        return size;
    }

    @Override
    public void write(int value) {
        if (tail.size() == BLOCK_BYTES) {
            endBlock();
        }
        tail.writeByte(value);
        size++;
    }

    @Override
    public void write(byte[] bytes, int offset, int length) {
        for (int done = 0; done < length; ) {
            if (tail.size() == BLOCK_BYTES) {
                endBlock();
            }
            int step = Math.min(length - done, BLOCK_BYTES - tail.size());
            tail.write(bytes, offset + done, step);
            done += step;
        }
        size += length;
    }

    private void endBlock() {
        blocks.add(tail);
        tail = spareBlock();
    }

    private ByteWriter spareBlock() {
        ByteWriter used = spare.poll();
        return used != null ? used : new ByteWriter(BLOCK_BYTES);
    }

    /** Appends all bytes to a sibling, and becomes empty. */
    void moveTo(ByteChain other) {
        if (!blocks.isEmpty()) {
            other.endBlock();
            other.blocks.addAll(blocks);
            other.size += size - tail.size();
            blocks.clear();
        }
        other.write(tail.array(), 0, tail.size());
        tail.clear();
        size = 0;
    }

    /** Lends the bytes to the sink a block at a time, and gives up the blocks. */
    void drainTo(Consumer<ByteWriter> sink) {
        blocks.add(tail);
        for (ByteWriter block : blocks) {
            sink.accept(block);
            block.clear();
            spare.add(block);
        }
        blocks.clear();
        tail = new ByteWriter(0);
        size = 0;
    }
}

package io.sstkit.format.index;

import io.sstkit.core.bytes.ByteWriter;
import io.sstkit.core.cqltype.TwosComplement;
import io.sstkit.core.row.Clustering;
import io.sstkit.core.row.Deletion;
import io.sstkit.core.token.PartitionKey;
import io.sstkit.core.token.Partitioner;
import io.sstkit.format.index.file.FileOutput;
import io.sstkit.format.index.trie.TrieWriter;
import io.sstkit.format.version.Component;

/**
 * Writes Partitions.db, and Rows.db through a {@link BtiRowIndexWriter}.
 *
 * <pre>
 * trie    for each key, the shortest prefix of its form that differs from both neighbours
 * payload the low byte of Murmur3's h2, then a number of (payload bits - 7) bytes:
 *         the position of an entry in Rows.db, or the inverted position in Data.db
 * keys    the first and the last: u16 length and bytes
 * footer  i64 position of the keys, i64 partition count, i64 position of the root
 * </pre>
 */
final class BtiIndexWriter implements IndexWriter {
    /** Payload bits above this mean that the payload starts with a hash byte. */
    static final int HASHED = 7;

    static final int FOOTER_SIZE = 3 * Long.BYTES;
    private static final int BLOCK_SIZE = 16 << 10;

    private final Partitioner partitioner;
    private final FileOutput partitions;
    private final BtiRowIndexWriter rows;
    private final TrieWriter trie;
    private final PartitionKey first = new PartitionKey();
    private long count;
    private ByteWriter form = new ByteWriter();

    // The latest partition waits here, since its prefix depends on the next key.
    private final PartitionKey pending = new PartitionKey();
    private ByteWriter pendingForm = new ByteWriter();
    private int pendingPrefixLength;
    private int pendingHash;
    private long pendingTarget;

    BtiIndexWriter(IndexContext context) {
        partitioner = context.partitioner();
        partitions = new FileOutput(context.descriptor().create(Component.PARTITIONS));
        try {
            rows = new BtiRowIndexWriter(context);
        } catch (RuntimeException e) {
            partitions.close();
            throw e;
        }
        trie = new TrieWriter(partitions);
    }

    @Override
    public int blockSize() {
        return BLOCK_SIZE;
    }

    @Override
    public void addBlock(
            Clustering first,
            Clustering last,
            long offset,
            long width,
            Deletion openAtStart,
            Deletion openAtEnd) {
        rows.addBlock(first, last, offset, openAtStart);
    }

    @Override
    public void addPartition(
            PartitionKey key,
            long secondHash,
            long position,
            Deletion deletion,
            long headerLength,
            long endOffset) {
        setForms(key);
        if (count++ == 0) {
            first.set(key);
        } else {
            int distinctLength = KeyForms.sharedLength(pendingForm, form) + 1;
            addPending(Math.max(pendingPrefixLength, distinctLength));
            pendingPrefixLength = distinctLength;
        }
        ByteWriter spare = pendingForm;
        pendingForm = form;
        form = spare;
        pending.set(key);
        pendingHash = (int) secondHash;
        long rowEntry = rows.endPartition(key, position, deletion, endOffset);
        pendingTarget = rowEntry >= 0 ? rowEntry : ~position;
    }

    /** Escapes the key only if its Murmur3 token equals a neighbour's, which is rare. */
    private void setForms(PartitionKey key) {
        if (partitioner != Partitioner.MURMUR3) {
            KeyForms.setKey(partitioner, key, form);
        } else if (key.token() != pending.token()) {
            KeyForms.setMurmur3Token(key.token(), form);
        } else {
            KeyForms.setKey(partitioner, pending, pendingForm);
            KeyForms.setKey(partitioner, key, form);
        }
    }

    private void addPending(int prefixLength) {
        int size = TwosComplement.sizeOf(pendingTarget);
        ByteWriter payload = trie.add(pendingForm.array(), prefixLength, HASHED + size);
        payload.writeByte(pendingHash);
        TwosComplement.write(pendingTarget, size, payload);
    }

    @Override
    public void finish() {
        assert count > 0 : "an SSTable holds at least one partition";
        addPending(pendingPrefixLength);
        long root = trie.finish();
        long keysStart = partitions.position();
        ByteWriter out = partitions.buffer();
        out.writeWithShortLength(first.bytes(), 0, first.length());
        out.writeWithShortLength(pending.bytes(), 0, pending.length());
        out.writeLong(keysStart);
        out.writeLong(count);
        out.writeLong(root);
        partitions.finish();
        rows.finish();
    }

    @Override
    public void close() {
        try (partitions) {
            rows.close();
        }
    }
}

package io.sstkit.format.index;

import io.sstkit.core.bytes.ByteWriter;
import io.sstkit.core.cqltype.TwosComplement;
import io.sstkit.core.row.Clustering;
import io.sstkit.core.row.Deletion;
import io.sstkit.core.token.PartitionKey;
import io.sstkit.format.index.file.FileOutput;
import io.sstkit.format.index.trie.TrieWriter;
import io.sstkit.format.row.DeletionCodec;
import io.sstkit.format.version.Component;

/**
 * Writes Rows.db: a trie and an entry for each partition of two or more blocks.
 *
 * <pre>
 * trie    for each block a separator: above the forms of all earlier items, and not above that of
 *         its first. The first separator is empty. One more, above all items, leads to the
 *         end-of-partition byte
 * payload the block's offset in (payload bits &amp; 7) bytes; if bit 3 is set, the range deletion
 *         open at the block's start
 * entry   u16 length and key, vint position, signed vint (root - end of the key),
 *         vint block count, partition deletion
 * </pre>
 */
final class BtiRowIndexWriter implements AutoCloseable {
    static final int HAS_OPEN_RANGE = 8;

    private final IndexContext context;
    private final FileOutput file;
    private final TrieWriter trie;
    private final Deletion noDeletion = new Deletion();
    private final ByteWriter firstForm = new ByteWriter();
    private final ByteWriter lastForm = new ByteWriter();
    private final ByteWriter separator = new ByteWriter();
    private int blocks;

    BtiRowIndexWriter(IndexContext context) {
        this.context = context;
        file = new FileOutput(context.descriptor().create(Component.ROWS));
        trie = new TrieWriter(file);
    }

    void addBlock(Clustering first, Clustering last, long offset, Deletion openAtStart) {
        if (blocks++ == 0) {
            separator.clear();
        } else {
            firstForm.clear();
            context.order().writeComparable(first, firstForm);
            separateAfterLastItem(KeyForms.sharedLength(lastForm, firstForm));
        }
        addSeparator(offset, openAtStart);
        lastForm.clear();
        context.order().writeComparable(last, lastForm);
    }

    /** Returns where the partition's entry starts, or -1 if it needs none. */
    long endPartition(PartitionKey key, long position, Deletion deletion, long endOffset) {
        int blockCount = blocks;
        blocks = 0;
        if (blockCount < 2) {
            trie.discard();
            return -1;
        }
        separateAfterLastItem(KeyForms.sharedLength(lastForm, separator));
        addSeparator(endOffset, noDeletion);
        long root = trie.finish();
        long start = file.position();
        ByteWriter out = file.buffer();
        out.writeWithShortLength(key.bytes(), 0, key.length());
        long keyEnd = file.position();
        out.writeVInt(position);
        out.writeSignedVInt(root - keyEnd);
        out.writeVInt(blockCount);
        DeletionCodec.write(deletion, context.version(), out);
        return start;
    }

    /** Raises the first byte of the last item's form that can be raised after a kept prefix. */
    private void separateAfterLastItem(int kept) {
        if (kept == lastForm.size()) {
            throw new IllegalArgumentException("the items of a partition must ascend");
        }
        byte[] form = lastForm.array();
        int raised = kept;
        while (form[raised] == (byte) 0xFF) { // A form ends with a terminator, which is lower.
            raised++;
        }
        separator.clear();
        separator.write(form, 0, raised);
        separator.writeByte(form[raised] + 1);
    }

    private void addSeparator(long offset, Deletion openAtStart) {
        int size = TwosComplement.sizeOf(offset);
        int bits = openAtStart.exists() ? size | HAS_OPEN_RANGE : size;
        ByteWriter payload = trie.add(separator.array(), separator.size(), bits);
        TwosComplement.write(offset, size, payload);
        if (openAtStart.exists()) {
            DeletionCodec.write(openAtStart, context.version(), payload);
        }
    }

    void finish() {
        file.finish();
    }

    @Override
    public void close() {
        file.close();
    }
}

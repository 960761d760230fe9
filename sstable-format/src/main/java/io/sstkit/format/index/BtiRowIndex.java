package io.sstkit.format.index;

import io.sstkit.core.bytes.ByteReader;
import io.sstkit.core.bytes.ByteWriter;
import io.sstkit.core.cqltype.TwosComplement;
import io.sstkit.core.error.MalformedValueException;
import io.sstkit.core.row.Clustering;
import io.sstkit.core.row.Deletion;
import io.sstkit.core.token.PartitionKey;
import io.sstkit.format.index.file.FileInput;
import io.sstkit.format.index.file.PagedFile;
import io.sstkit.format.index.trie.TriePath;
import io.sstkit.format.row.DeletionCodec;
import org.jspecify.annotations.Nullable;

/** One partition's entry and trie in Rows.db, as {@link BtiRowIndexWriter} lays them out. */
final class BtiRowIndex implements RowIndex {
    private final IndexContext context;
    private final PagedFile file;
    private final PartitionKey key;
    private final long position;
    private final long root;
    private final Deletion partitionDeletion = new Deletion();

    /** Reads the entry that starts at a place in the file. */
    BtiRowIndex(IndexContext context, PagedFile file, long start) {
        this.context = context;
        this.file = file;
        FileInput in = new FileInput(file, start);
        try {
            key = context.partitioner().key(in.readBytes(in.readUnsignedShort()));
            long keyEnd = in.offset();
            position = in.readVInt();
            root = keyEnd + in.readSignedVInt();
            int blocks = in.readVIntLength();
            DeletionCodec.read(in, context.version(), partitionDeletion);
            if (position < 0 || root < 0 || root >= start || blocks == 0) {
                throw new MalformedValueException("expected the entry of a wide partition");
            }
        } catch (MalformedValueException e) {
            throw file.corruptAt(start, e);
        }
    }

    PartitionKey key() {
        return key;
    }

    IndexEntry entry() {
        return new IndexEntry(position, this, partitionDeletion);
    }

    @Override
    public Block blockFor(Clustering place) {
        ByteWriter form = new ByteWriter();
        context.order().writeComparable(place, form);
        TriePath trie = TriePath.root(file, root);
        TriePath floor = trie.floor(form);
        if (floor == null || trie.payloadBits() == 0) {
            throw file.corruptAt(root, "a row index lacks its first block");
        }
        Block block = blockAt(floor);
        // A damaged offset or pointer most likely breaks the order with a neighbour.
        TriePath next = floor.next();
        if (next != null) {
            checkOrder(block, blockAt(next));
        }
        previous(block);
        return block;
    }

    @Override
    public @Nullable Block previous(Block block) {
        TriePath path = pathOf(block).previous();
        if (path == null) {
            return null;
        }
        Block before = blockAt(path);
        checkOrder(before, block);
        return before;
    }

    @Override
    public boolean describes(Block block, Clustering first, Clustering last, long end) {
        return blockFor(first).offset() == block.offset()
                && blockFor(last).offset() == block.offset();
    }

    private void checkOrder(Block before, Block after) {
        if (before.offset() >= after.offset()) {
            throw file.corruptAt(
                    pathOf(after).position(), "the blocks of a row index are out of order");
        }
    }

    private Block blockAt(TriePath path) {
        int size = path.payloadBits() & ~BtiRowIndexWriter.HAS_OPEN_RANGE;
        ByteReader payload = path.payload();
        Deletion openAtStart = new Deletion();
        try {
            long offset =
                    size == 0 ? 0 : TwosComplement.read(payload.array(), payload.take(size), size);
            if (offset <= 0) {
                throw new MalformedValueException(
                        "expected the offset of a block, found " + offset);
            }
            if (size != path.payloadBits()) {
                DeletionCodec.read(payload, context.version(), openAtStart);
            }
            return new Block(offset, openAtStart, new Separator(path));
        } catch (MalformedValueException e) {
            throw file.corruptAt(path.position(), e);
        }
    }

    private static TriePath pathOf(Block block) {
        return ((Separator) block.bookmark()).path();
    }

    private record Separator(TriePath path) implements Bookmark {}
}

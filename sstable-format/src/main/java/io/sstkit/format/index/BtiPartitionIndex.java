package io.sstkit.format.index;

import io.sstkit.core.bytes.ByteReader;
import io.sstkit.core.bytes.ByteWriter;
import io.sstkit.core.cqltype.TwosComplement;
import io.sstkit.core.error.MalformedValueException;
import io.sstkit.core.token.Murmur3;
import io.sstkit.core.token.PartitionKey;
import io.sstkit.format.index.file.FileInput;
import io.sstkit.format.index.file.PagedFile;
import io.sstkit.format.index.trie.TriePath;
import io.sstkit.format.version.Component;
import java.util.Objects;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Looks keys up in Partitions.db, as {@link BtiIndexWriter} lays it out.
 *
 * <p>The trie holds only prefixes, so a search ends between two neighbours: the last prefix that is
 * not above the sought form, and the next. Their whole keys decide, and must fit their prefixes.
 */
final class BtiPartitionIndex extends PartitionIndex {
    private static final int NO_HASH = -1;

    private final IndexContext context;
    private final KeyAt data;
    private final PagedFile partitions;
    private final PagedFile rows;
    private volatile @Nullable Footer footer;

    BtiPartitionIndex(IndexContext context, KeyAt data) {
        this.context = context;
        this.data = data;
        partitions = new PagedFile(context.descriptor().open(Component.PARTITIONS));
        try {
            rows = new PagedFile(context.descriptor().open(Component.ROWS));
        } catch (RuntimeException e) {
            partitions.close();
            throw e;
        }
    }

    private Footer footer() {
        Footer known = footer;
        if (known == null) {
            known = readFooter();
            footer = known;
        }
        return known;
    }

    private Footer readFooter() {
        long start = Math.max(0, partitions.size() - BtiIndexWriter.FOOTER_SIZE);
        FileInput in = new FileInput(partitions, start);
        long keysStart = in.readLong();
        long count = in.readLong();
        long rootPosition = in.readLong();
        if (rootPosition < 0
                || rootPosition >= keysStart
                || keysStart >= start
                || count <= 0
                || count > keysStart) {
            throw partitions.corruptAt(start, "expected the footer of a partition index");
        }
        in.seek(keysStart);
        PartitionKey first = context.partitioner().key(in.readBytes(in.readUnsignedShort()));
        PartitionKey last = context.partitioner().key(in.readBytes(in.readUnsignedShort()));
        TriePath root = TriePath.root(partitions, rootPosition);
        Leaf firstLeaf = new Leaf(root.first());
        if (in.offset() != start
                || firstLeaf.entry.position() != 0
                || !firstLeaf.fits(first)
                || !new Leaf(root.last()).fits(last)) {
            throw partitions.corruptAt(
                    keysStart, "the first and last key are not those of the trie");
        }
        return new Footer(root, count, first, last);
    }

    @Override
    public PartitionKey firstKey() {
        return footer().first();
    }

    @Override
    public PartitionKey lastKey() {
        return footer().last();
    }

    @Override
    public @Nullable IndexEntry find(PartitionKey key) {
        ByteWriter form = new ByteWriter();
        KeyForms.setKey(context.partitioner(), key, form);
        Leaf leaf = skip(form, other -> context.partitioner().compare(other, key) < 0);
        return leaf != null && leaf.key().sameAs(key) ? leaf.entry : null;
    }

    @Override
    public boolean mayList(PartitionKey key) {
        ByteWriter form = new ByteWriter();
        KeyForms.setKey(context.partitioner(), key, form);
        TriePath floor = footer().root().floor(form);
        return floor != null && floor.isPrefixOf(form) && new Leaf(floor).fits(key);
    }

    @Override
    long search(long token) {
        ByteWriter form = new ByteWriter();
        KeyForms.setLowerBound(context.partitioner(), token, form);
        Leaf leaf = skip(form, key -> key.token() < token);
        return leaf == null ? -1 : leaf.entry.position();
    }

    /** The first leaf whose key is not too low, of the two beside a form. Null past the last. */
    private @Nullable Leaf skip(ByteWriter form, Predicate<PartitionKey> tooLow) {
        TriePath root = footer().root();
        TriePath floor = root.floor(form);
        Leaf leaf = new Leaf(floor == null ? root.first() : floor);
        if (!tooLow.test(leaf.confirmedKey())) {
            return leaf;
        }
        Leaf next = leaf.next();
        if (next != null) {
            next.confirmedKey();
        }
        return next;
    }

    @Override
    public Entries entries() {
        return new Walk();
    }

    @Override
    public void verifySummary() {
        // This format has no summary.
    }

    @Override
    public void close() {
        try (partitions) {
            rows.close();
        }
    }

    private record Footer(TriePath root, long count, PartitionKey first, PartitionKey last) {}

    /** What the index says of one partition. */
    private final class Leaf {
        private final TriePath path;
        private final int hash;
        private final IndexEntry entry;
        private @Nullable PartitionKey key;

        Leaf(TriePath path) {
            this.path = path;
            int bits = path.payloadBits();
            boolean hashed = bits > BtiIndexWriter.HASHED;
            ByteReader payload = path.payload();
            long target;
            try {
                hash = hashed ? payload.readUnsignedByte() : NO_HASH;
                int size = hashed ? bits - BtiIndexWriter.HASHED : bits;
                target = TwosComplement.read(payload.array(), payload.take(size), size);
            } catch (MalformedValueException e) {
                throw partitions.corruptAt(path.position(), e);
            }
            entry =
                    target < 0
                            ? new IndexEntry(~target, null, null)
                            : new BtiRowIndex(context, rows, target).entry();
        }

        /** The whole key, from Rows.db if it is there and otherwise from Data.db. */
        PartitionKey key() {
            if (key == null) {
                PartitionKey stored =
                        entry.rows() instanceof BtiRowIndex wide
                                ? wide.key()
                                : context.partitioner()
                                        .key(
                                                data.keyOfEntry(
                                                        entry.position(),
                                                        partitions,
                                                        path.position()));
                if (!fits(stored)) {
                    throw partitions.corruptAt(
                            path.position(), "this entry leads to another partition's key");
                }
                key = stored;
            }
            return key;
        }

        /** The whole key, as Data.db has it at the entry's position. */
        PartitionKey confirmedKey() {
            if (entry.rows() != null) {
                data.confirm(key(), entry.position(), partitions, path.position());
            }
            return key();
        }

        boolean fits(PartitionKey candidate) {
            ByteWriter form = new ByteWriter(64);
            KeyForms.setKey(context.partitioner(), candidate, form);
            long secondHash = new Murmur3().hash(candidate.bytes(), 0, candidate.length()).second();
            return path.isPrefixOf(form) && (hash == NO_HASH || hash == (secondHash & 0xFF));
        }

        @Nullable Leaf next() {
            TriePath following = path.next();
            if (following == null) {
                return null;
            }
            Leaf next = new Leaf(following);
            if (next.entry.position() <= entry.position()) {
                throw partitions.corruptAt(
                        following.position(), "this entry's position is out of order");
            }
            return next;
        }
    }

    private final class Walk implements Entries {
        private @Nullable Leaf leaf;
        private long count;

        @Override
        public boolean next() {
            Leaf next = leaf == null ? new Leaf(footer().root().first()) : leaf.next();
            if (next != null) {
                leaf = next;
                count++;
            } else if (count != footer().count()) {
                throw partitions.corruptAt(
                        partitions.size() - BtiIndexWriter.FOOTER_SIZE,
                        "the footer counts "
                                + footer().count()
                                + " partitions, but the trie has "
                                + count);
            }
            return next != null;
        }

        @Override
        public PartitionKey key() {
            return Objects.requireNonNull(leaf).key();
        }

        @Override
        public long position() {
            return entry().position();
        }

        @Override
        public IndexEntry entry() {
            return Objects.requireNonNull(leaf).entry;
        }
    }
}

package io.sstkit.format.sstable;

import io.sstkit.core.error.CorruptFileException;
import io.sstkit.core.error.MalformedValueException;
import io.sstkit.core.token.Murmur3;
import io.sstkit.core.token.PartitionKey;
import io.sstkit.core.token.TokenRange;
import io.sstkit.format.chunk.ChunkedFile;
import io.sstkit.format.chunk.Digest;
import io.sstkit.format.data.DataCursor;
import io.sstkit.format.filter.BloomFilter;
import io.sstkit.format.index.IndexCheck;
import io.sstkit.format.index.RowIndexCheck;
import io.sstkit.format.version.Component;
import io.sstkit.format.version.Descriptor;
import io.sstkit.storage.MissingFileException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.LongConsumer;
import java.util.stream.Stream;

/**
 * Tells whether an SSTable is fit to be passed on as it is. A merge builds every component anew, so
 * keeping an SSTable must not let through damage that a merge would have mended or reported.
 *
 * <p>It reads Data.db once, and checks each chunk and the digest. The indexes, the Bloom filter and
 * the table of contents have no checksums, so they are compared with the data, the indexes by the
 * same {@link IndexCheck} as in {@code verify}. For speed, it goes from one index entry's position
 * to the next, and looks only at the rows of partitions that have a row index.
 */
public final class IntegrityCheck {
    private static final int READ_AHEAD = 256 << 10;
    private static final long PROGRESS_STEP = 16 << 20;

    private final SSTable sstable;
    private final BloomFilter filter;
    private final ChunkedFile file;
    private final DataCursor data;
    private final Murmur3 hash = new Murmur3();

    /** Both halves of the hashes of the keys that the filter has yet to be asked for. */
    private final long[] hashes = new long[512];

    private int hashesEnd;

    private IntegrityCheck(SSTable sstable, ChunkedFile file) {
        this.file = file;
        this.sstable = sstable;
        this.filter = sstable.filter();
        this.data = sstable.storedCursor(file, READ_AHEAD).packing();
    }

    /** The progress is in bytes of Data.db as it is stored. */
    public static boolean passes(SSTable sstable, int minIndexInterval, LongConsumer progress) {
        Digest digest = new Digest();
        try (ChunkedFile file = digest.open(sstable.descriptor())) {
            if (!listsItsComponents(sstable.descriptor())
                    || !new IntegrityCheck(sstable, file).run(minIndexInterval, progress)) {
                return false;
            }
            digest.finish(sstable.descriptor());
            return true;
        } catch (CorruptFileException | MalformedValueException | MissingFileException damage) {
            return false;
        }
    }

    private static boolean listsItsComponents(Descriptor sstable) {
        Stream<String> present =
                Stream.of(Component.values()).filter(sstable::has).map(Component::suffix);
        return sstable.readToc().stream().sorted().toList().equals(present.sorted().toList());
    }

    private boolean run(int minIndexInterval, LongConsumer progress) {
        List<RuntimeException> faults = new ArrayList<>();
        IndexCheck index =
                new IndexCheck(
                        0,
                        (fault, key) -> {
                            throw fault;
                        },
                        faults::add);
        index.open(() -> sstable.index().entriesCheckingSummary(minIndexInterval));
        double ratio = (double) file.storedLength() / (double) file.length();
        long count = 0;
        long told = 0;
        for (long at = index.nextPosition(); at >= 0; at = index.nextPosition()) {
            passTo(at);
            if (!data.nextPartition() || !checkKey(count++ == 0)) {
                return false;
            }
            RowIndexCheck blocks = index.check(data.partition(), at);
            if (blocks != null) {
                checkRows(blocks);
            }
            if (!faults.isEmpty()) {
                return false;
            }
            if (at - told > PROGRESS_STEP) {
                progress.accept((long) (ratio * (double) (at - told)));
                told = at;
            }
        }
        passTo(file.length());
        // Each entry has led to a partition of its own, so none is left out if the count is right.
        return count == sstable.stats().partitionCount()
                && filterAdmitsKeys()
                && isStatedEnd(sstable.index().lastKey(), sstable.tokens().last());
    }

    private boolean checkKey(boolean isFirst) {
        PartitionKey key = data.partition().key();
        hash.hash(key.bytes(), 0, key.length());
        hashes[hashesEnd++] = hash.first();
        hashes[hashesEnd++] = hash.second();
        return (hashesEnd < hashes.length || filterAdmitsKeys())
                && (!isFirst || isStatedEnd(sstable.index().firstKey(), sstable.tokens().first()));
    }

    /** Some versions keep their first and last key only in files without checksums. */
    private boolean isStatedEnd(PartitionKey key, long token) {
        return data.partition().key().sameAs(key) && data.partition().key().token() == token;
    }

    private boolean filterAdmitsKeys() {
        int end = hashesEnd;
        hashesEnd = 0;
        return filter.mayContainAll(hashes, end);
    }

    /** Stops in each chunk on the way, so that none goes unchecked. */
    private void passTo(long position) {
        int chunk = file.chunkLength();
        long nextChunk = (data.position() + chunk - 1) & -chunk;
        for (long at = nextChunk + 1; at <= Math.min(position, file.length()); at += chunk) {
            data.seek(at, TokenRange.ALL, 1);
        }
        data.seek(position, TokenRange.ALL, 1);
    }

    private void checkRows(RowIndexCheck blocks) {
        while (data.nextRow()) {
            blocks.add(data.row(), data.itemPosition());
        }
        blocks.finish(data.position());
    }
}

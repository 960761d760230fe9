package io.sstkit.format.index;

import io.sstkit.core.error.CorruptFileException;
import io.sstkit.core.token.PartitionKey;
import io.sstkit.format.index.file.PagedFile;
import io.sstkit.format.version.Component;
import io.sstkit.format.version.Descriptor;
import io.sstkit.storage.MemoryFile;
import io.sstkit.storage.ReadableFile;
import io.sstkit.storage.StorageException;
import java.util.Arrays;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Looks keys up in Index.db, starting from the nearest sample of Summary.db.
 *
 * <p>A sample is trusted only if it matches the entry that it points at. If one does not, or there
 * is no readable Summary.db, the samples are taken afresh from all of Index.db. That fails in turn
 * if Index.db is the damaged one.
 */
final class BigPartitionIndex extends PartitionIndex {
    private static final int REBUILT_INTERVAL = 128;

    private final IndexContext context;
    private final KeyAt data;
    private final ReadableFile index;
    private final @Nullable ReadableFile summaryFile;

    /** Its first and last key have been checked against Index.db. */
    private volatile @Nullable IndexSummary summary;

    BigPartitionIndex(IndexContext context, KeyAt data) {
        this.context = context;
        this.data = data;
        index = context.descriptor().open(Component.INDEX);
        summaryFile = openSummary(context.descriptor());
    }

    private static @Nullable ReadableFile openSummary(Descriptor descriptor) {
        try {
            return new PagedFile(descriptor.open(Component.SUMMARY));
        } catch (StorageException missingOrUnreadable) {
            return null;
        }
    }

    @Override
    public PartitionKey firstKey() {
        return summary().firstKey();
    }

    @Override
    public PartitionKey lastKey() {
        return summary().lastKey();
    }

    @Override
    public @Nullable IndexEntry find(PartitionKey key) {
        BigEntries entries = skipTo(key);
        entries.confirm(data);
        if (entries.key().sameAs(key)) {
            return entries.entry();
        }
        entries.confirmPrevious(data);
        return null;
    }

    @Override
    public boolean mayList(PartitionKey key) {
        return skipTo(key).key().sameAs(key);
    }

    private BigEntries skipTo(PartitionKey key) {
        return skip(other -> context.partitioner().compare(other, key) < 0);
    }

    @Override
    long search(long token) {
        BigEntries entries = skip(key -> key.token() < token);
        entries.confirmPrevious(data);
        entries.confirm(data);
        return entries.position();
    }

    /** Moves to the first entry whose key is not too low, or else to the last entry. */
    private BigEntries skip(Predicate<PartitionKey> tooLow) {
        IndexSummary samples = summary();
        try {
            return skip(tooLow, samples);
        } catch (CorruptFileException eitherFile) {
            return skip(tooLow, replace(samples));
        }
    }

    private BigEntries skip(Predicate<PartitionKey> tooLow, IndexSummary samples) {
        IndexSummary.Sample sample = samples.lastSample(tooLow);
        BigEntries entries = entryAt(sample == null ? 0 : sample.entryStart());
        if (sample != null && !sample.key().sameAs(entries.key())) {
            throw samples.wrongSample(sample);
        }
        while (tooLow.test(entries.key())) {
            if (!entries.next()) {
                break;
            }
        }
        return entries;
    }

    private BigEntries entryAt(long start) {
        BigEntries entries = new BigEntries(context, index, start);
        entries.next();
        return entries;
    }

    private IndexSummary summary() {
        IndexSummary known = summary;
        return known != null ? known : replace(null);
    }

    /** Loads the first summary or replaces a doubtful one, unless another thread just has. */
    private synchronized IndexSummary replace(@Nullable IndexSummary doubtful) {
        IndexSummary known = summary;
        if (known == null || known == doubtful) {
            IndexSummary stored = readStoredSummary();
            known =
                    known == null && stored != null && spansIndex(stored)
                            ? stored
                            : rebuild(stored);
            summary = known;
        }
        return known;
    }

    private @Nullable IndexSummary readStoredSummary() {
        try {
            return summaryFile == null
                    ? null
                    : new IndexSummary(summaryFile, context.partitioner());
        } catch (CorruptFileException unreadable) {
            return null;
        }
    }

    private boolean spansIndex(IndexSummary stored) {
        try {
            return entryAt(0).key().sameAs(stored.firstKey())
                    && skip(key -> true, stored).key().sameAs(stored.lastKey());
        } catch (CorruptFileException eitherFile) {
            return false;
        }
    }

    private IndexSummary rebuild(@Nullable IndexSummary stored) {
        SummaryWriter writer = new SummaryWriter(REBUILT_INTERVAL);
        BigEntries entries = entryAt(0);
        // The first and last entries have only one neighbour, so checking their order is not
        // enough.
        entries.confirm(data);
        do {
            writer.add(entries.key(), entries.start());
        } while (entries.next());
        entries.confirm(data);
        checkNotCutShort(entries.key(), stored);
        return new IndexSummary(
                new MemoryFile(index.location(), writer.toBytes()), context.partitioner());
    }

    /** An Index.db that was cut between two entries looks whole. Only Summary.db can tell. */
    private void checkNotCutShort(PartitionKey last, @Nullable IndexSummary stored) {
        if (stored != null && context.partitioner().compare(last, stored.lastKey()) < 0) {
            throw index.corruptAt(
                    index.size(),
                    "the file ends before the last key that Summary.db names: either it is cut"
                            + " short or Summary.db is damaged");
        }
    }

    @Override
    public Entries entries() {
        return new BigEntries(context, index, 0);
    }

    @Override
    public Entries entriesCheckingSummary(int minIndexInterval) {
        SummaryWriter expected = new SummaryWriter(minIndexInterval);
        return new BigEntries(context, index, 0) {
            @Override
            public boolean next() {
                if (super.next()) {
                    expected.add(key(), start());
                    return true;
                }
                try (ReadableFile stored = context.descriptor().open(Component.SUMMARY)) {
                    if (!Arrays.equals(stored.readAll(), expected.toBytes())) {
                        throw stored.corruptAt(0, "these are not the samples of Index.db");
                    }
                }
                return false;
            }
        };
    }

    @Override
    public void verifySummary() {
        if (summaryFile == null) {
            return;
        }
        IndexSummary stored = new IndexSummary(summaryFile, context.partitioner());
        BigEntries entries = entryAt(0);
        for (int i = 0; i < stored.count(); i++) {
            IndexSummary.Sample sample = stored.sample(i);
            while (entries.start() < sample.entryStart()) {
                if (!entries.next()) {
                    break;
                }
            }
            if (entries.start() != sample.entryStart() || !entries.key().sameAs(sample.key())) {
                throw stored.wrongSample(sample);
            }
        }
        if (!spansIndex(stored)) {
            throw stored.wrongKeyRange();
        }
    }

    @Override
    public void close() {
        try (index) {
            if (summaryFile != null) {
                summaryFile.close();
            }
        }
    }
}

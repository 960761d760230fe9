package io.sstkit.format.damage;

import io.sstkit.core.error.CorruptFileException;
import io.sstkit.core.token.PartitionKey;
import io.sstkit.format.data.StoredKeys;
import io.sstkit.format.index.PartitionIndex;
import io.sstkit.format.sstable.SSTable;
import io.sstkit.storage.StorageException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Finds where to resume by following the partition index, forwards only. The index has no
 * checksums, so once it contradicts itself or the data it is not asked again.
 */
final class IndexResumePoints {
    /** Bounds the memory for a gap. A longer one is reported in parts. */
    private static final int MAX_KEYS = 10_000;

    private final SSTable sstable;
    private final ChunkProbe chunks;
    private final StoredKeys storedKeys;
    private PartitionIndex.@Nullable Entries entries;
    private boolean hasEntry;
    private boolean broken;

    IndexResumePoints(SSTable sstable, ChunkProbe chunks) {
        this.sstable = sstable;
        this.chunks = chunks;
        this.storedKeys = new StoredKeys(sstable::data);
    }

    /** Whether a partition is known to start at this very position. */
    boolean hasEntryAt(long position) {
        try {
            return !broken && skipTo(position).position() == position && hasEntry;
        } catch (CorruptFileException | StorageException e) {
            broken = true;
            return false;
        }
    }

    /** From a failed partition to the next whose key can be read; null if the index cannot say. */
    @Nullable Gap gapFrom(long failed, long limit) {
        if (!hasEntryAt(failed)) {
            return null;
        }
        try {
            return follow(skipTo(failed), limit);
        } catch (CorruptFileException | StorageException e) {
            broken = true;
            return null;
        }
    }

    private @Nullable Gap follow(PartitionIndex.Entries entry, long limit) {
        List<PartitionKey> keys = new ArrayList<>();
        int count = 0;
        while (true) {
            count++;
            PartitionKey lost = keyOf(entry);
            if (lost != null) {
                keys.add(lost.copy());
            }
            hasEntry = entry.next();
            if (!hasEntry) {
                // An index that was cut short ends early, and looks whole.
                return endsAtLastKey(lost)
                        ? new Gap(Long.MAX_VALUE, null, keys, keys.size() == count)
                        : null;
            }
            if (entry.position() >= limit || keys.size() == MAX_KEYS || isConfirmed(entry)) {
                PartitionKey next = keyOf(entry);
                return new Gap(
                        entry.position(),
                        next == null ? null : next.copy(),
                        keys,
                        keys.size() == count);
            }
        }
    }

    private boolean endsAtLastKey(@Nullable PartitionKey last) {
        return last == null || last.sameAs(sstable.lastKey());
    }

    private PartitionIndex.Entries skipTo(long position) {
        if (entries == null) {
            entries = sstable.index().entries();
            hasEntry = entries.next();
        }
        while (hasEntry && entries.position() < position) {
            hasEntry = entries.next();
        }
        return entries;
    }

    /** Null where a {@code bti} index has left the key to a damaged chunk. */
    private @Nullable PartitionKey keyOf(PartitionIndex.Entries entry) {
        try {
            return entry.key();
        } catch (CorruptFileException | StorageException e) {
            return null;
        }
    }

    private boolean isConfirmed(PartitionIndex.Entries entry) {
        try {
            return chunks.isReadable(entry.position())
                    && Arrays.equals(storedKeys.keyAt(entry.position()), entry.key().toByteArray());
        } catch (CorruptFileException | StorageException e) {
            return false;
        }
    }
}

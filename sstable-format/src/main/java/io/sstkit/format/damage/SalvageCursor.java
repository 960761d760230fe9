package io.sstkit.format.damage;

import io.sstkit.core.error.CorruptFileException;
import io.sstkit.core.error.MalformedValueException;
import io.sstkit.core.row.ForwardingCursor;
import io.sstkit.core.row.RowCursor;
import io.sstkit.core.schema.TableSchema;
import io.sstkit.core.token.PartitionKey;
import io.sstkit.core.token.Partitioner;
import io.sstkit.core.token.TokenRange;
import io.sstkit.format.chunk.ChunkedFile;
import io.sstkit.format.damage.PartitionRules.Rule;
import io.sstkit.format.data.DataCursor;
import io.sstkit.format.salvage.Loss;
import io.sstkit.format.sstable.SSTable;
import io.sstkit.format.sstable.Table;
import io.sstkit.format.statistics.Statistics;
import io.sstkit.format.version.Component;
import io.sstkit.format.version.Descriptor;
import io.sstkit.storage.MissingFileException;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Lends every partition of an SSTable that is wholly readable, and reports the rest as losses. It
 * needs only Data.db, Statistics.db and, if the data is compressed, CompressionInfo.db.
 *
 * <p>Invariant: a partition is lent whole or not at all. Rows without the deletions that lay in a
 * damaged chunk beside them would revive what those deleted. So a second reader, the scout, reads
 * each partition to its end first, and memory stays bounded however large the partition is.
 */
public final class SalvageCursor extends ForwardingCursor {
    private final SSTable sstable;
    private final DataCursor lender;
    private final TolerantWalk scout;
    private final PartitionRules rules;
    private final Consumer<Loss> losses;
    private final Partitioner partitioner;
    private @Nullable Found lent;
    private @Nullable Found scouted;

    private record Found(PartitionKey key, long position) {}

    private SalvageCursor(
            SSTable sstable, DataCursor lender, TableSchema schema, Consumer<Loss> losses) {
        super(lender);
        this.sstable = sstable;
        this.lender = lender;
        this.losses = losses;
        this.scout = new TolerantWalk(sstable, 0, Long.MAX_VALUE, losses);
        this.rules = new PartitionRules(schema, this::judge);
        this.partitioner = sstable.statistics().partitioner();
    }

    /** A cursor over all of one of the table's SSTables, which tells of losses as it moves. */
    public static RowCursor open(Table table, SSTable sstable, Consumer<Loss> losses) {
        if (!opens(sstable.descriptor(), losses)) {
            return table.merge(List.of(), false);
        }
        DataCursor lender = sstable.storedCursor(TolerantWalk.READ_AHEAD);
        return new SalvageCursor(sstable, lender, table.schema(), losses);
    }

    /** Whether any row can be decoded. If not, it tells of the loss of all. */
    public static boolean opens(Descriptor sstable, Consumer<Loss> losses) {
        CorruptFileException cause;
        try {
            Statistics.read(sstable);
            ChunkedFile.open(sstable).close();
            return true;
        } catch (CorruptFileException e) {
            cause = e;
        } catch (MissingFileException e) {
            String file = sstable.location(Component.COMPRESSION_INFO);
            cause = new CorruptFileException(file, 0, "it is missing", e);
        }
        losses.accept(Loss.ofAll(cause));
        return false;
    }

    /**
     * Stays one partition behind the scout. A key that damage has made too high is only noticed
     * when the next key is read. Returning it would put all later keys out of order.
     */
    @Override
    public boolean nextPartition() {
        Found candidate = scouted != null ? scouted : scout();
        scouted = candidate == null ? null : scout();
        while (candidate != null && scouted != null && !ascends(candidate, scouted)) {
            outOfOrder(candidate);
            candidate = scouted;
            scouted = scout();
        }
        if (candidate == null) {
            return false;
        }
        lent = candidate;
        return lender.seek(candidate.position(), TokenRange.ALL, 1).nextPartition();
    }

    private @Nullable Found scout() {
        Found[] found = new Found[1];
        while (scout.next(cursor -> found[0] = read(cursor))) {
            if (lent == null || ascends(lent, found[0])) {
                return found[0];
            }
            outOfOrder(found[0]);
        }
        return null;
    }

    private Found read(DataCursor cursor) {
        rules.start(cursor.partition());
        while (cursor.nextRow()) {
            rules.add(cursor.row());
        }
        rules.end();
        return new Found(cursor.partition().key().copy(), cursor.partitionPosition());
    }

    /** A malformed value under a good checksum is what was written, and can be copied as it is. */
    private void judge(Rule rule, String problem) {
        boolean harmless =
                rule == Rule.SHADOWED_DATA || (rule == Rule.VALUE && sstable.data().hasChecksums());
        if (!harmless) {
            throw new MalformedValueException(problem);
        }
    }

    private boolean ascends(Found before, Found after) {
        return partitioner.compare(before.key(), after.key()) < 0;
    }

    private void outOfOrder(Found partition) {
        KeyNames names = KeyNames.of(sstable);
        String token = names.token(partition.key());
        losses.accept(
                new Loss(
                        sstable.data()
                                .corruptAt(partition.position(), "a key is out of order", null),
                        List.of(),
                        token,
                        token,
                        List.of(names.key(partition.key())),
                        true));
    }

    @Override
    public void close() {
        scout.close();
        super.close();
    }
}

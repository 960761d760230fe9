package io.sstkit.format.statistics;

import io.sstkit.core.bytes.ByteReader;
import io.sstkit.core.bytes.ByteWriter;
import io.sstkit.core.error.MalformedValueException;
import io.sstkit.core.row.Slice;
import io.sstkit.core.row.Times;
import io.sstkit.format.row.SerializationHeader;
import io.sstkit.format.version.Version;
import java.util.List;
import java.util.Objects;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * The stats section, in each version.
 *
 * <pre>
 * all      partition sizes, cells per partition, commit log upper bound,
 *          i64 min and max timestamp, 32-bit min and max local time, i32 min and max TTL,
 *          f64 compression ratio, tombstone histogram, i32 level, i64 repairedAt,
 *          covered clustering, u8 has legacy counter shards, i64 columns set, i64 rows
 * mb on    commit log lower bound
 * mc on    i32 count, then commit log intervals
 * na on    optional pending repair, u8 is transient
 * me, nb on  optional host id
 * oa, da   u8 has partition deletions, first and last key, f64 token space coverage
 * </pre>
 */
record StatsCodec(Version version, SerializationHeader header) {

    void write(Stats stats, ByteWriter out) {
        Lineage lineage = stats.lineage();
        CommitLogInterval hull = CommitLogInterval.hull(lineage.commitLog());
        stats.partitionSizes().write(out);
        stats.cellsPerPartition().write(out);
        hull.end().write(out);
        out.writeLong(stats.minTimestamp());
        out.writeLong(stats.maxTimestamp());
        writeLocalTime(stats.minLocalTime(), out);
        writeLocalTime(stats.maxLocalTime(), out);
        out.writeInt(stats.minTtl());
        out.writeInt(stats.maxTtl());
        out.writeLong(Double.doubleToRawLongBits(stats.compressionRatio()));
        stats.tombstoneTimes().write(version, out);
        out.writeInt(lineage.level());
        out.writeLong(lineage.repairedAt());
        new CoveredClusteringCodec(version, header).write(stats.coveredClustering(), out);
        writeFlag(stats.hasLegacyCounterShards(), out);
        out.writeLong(stats.columnsSet());
        out.writeLong(stats.rows());
        if (version.hasCommitLogLowerBound()) {
            hull.start().write(out);
        }
        if (version.hasCommitLogIntervals()) {
            CommitLogInterval.writeAll(lineage.commitLog(), out);
        }
        if (version.hasPendingRepair()) {
            writeOptionalId(lineage.pendingRepair(), out);
        }
        if (version.hasTransientFlag()) {
            writeFlag(lineage.isTransient(), out);
        }
        if (version.hasOriginatingHostId()) {
            writeOptionalId(lineage.hostId(), out);
        }
        if (version.hasPartitionDeletionFlag()) {
            writeFlag(stats.mayHavePartitionDeletions(), out);
        }
        if (version.hasKeyRange()) {
            writeKey(stats.firstKey(), out);
            writeKey(stats.lastKey(), out);
        }
        if (version.hasTokenSpaceCoverage()) {
            out.writeLong(Double.doubleToRawLongBits(lineage.tokenSpaceCoverage()));
        }
    }

    Stats read(ByteReader in) {
        Histogram partitionSizes = Histogram.read(in);
        Histogram cellsPerPartition = Histogram.read(in);
        CommitLogInterval.Position upperBound = CommitLogInterval.Position.read(in);
        long minTimestamp = in.readLong();
        long maxTimestamp = in.readLong();
        long minLocalTime = readLocalTime(in);
        long maxLocalTime = readLocalTime(in);
        if (minLocalTime < 0 || maxLocalTime < 0) {
            // An expiry overflowed into the sign bit, so the pair says nothing.
            minLocalTime = 0;
            maxLocalTime = Times.NEVER;
        }
        int minTtl = in.readInt();
        int maxTtl = in.readInt();
        double compressionRatio = Double.longBitsToDouble(in.readLong());
        TombstoneHistogram tombstoneTimes = TombstoneHistogram.read(in, version);
        int level = in.readInt();
        long repairedAt = in.readLong();
        Slice coveredClustering = new CoveredClusteringCodec(version, header).read(in);
        boolean hasLegacyShards = readFlag(in);
        long columnsSet = in.readLong();
        long rows = in.readLong();
        List<CommitLogInterval> commitLog = readCommitLog(in, upperBound);
        UUID pendingRepair = version.hasPendingRepair() ? readOptionalId(in) : null;
        boolean isTransient = version.hasTransientFlag() && readFlag(in);
        UUID hostId = version.hasOriginatingHostId() ? readOptionalId(in) : null;
        boolean partitionDeletions =
                version.hasPartitionDeletionFlag() ? readFlag(in) : minLocalTime != Times.NEVER;
        byte[] firstKey = version.hasKeyRange() ? in.readBytes(in.readVIntLength()) : null;
        byte[] lastKey = version.hasKeyRange() ? in.readBytes(in.readVIntLength()) : null;
        double coverage =
                version.hasTokenSpaceCoverage()
                        ? Double.longBitsToDouble(in.readLong())
                        : Double.NaN;
        return new Stats(
                partitionSizes,
                cellsPerPartition,
                minTimestamp,
                maxTimestamp,
                minLocalTime,
                maxLocalTime,
                minTtl,
                maxTtl,
                compressionRatio,
                tombstoneTimes,
                coveredClustering,
                hasLegacyShards,
                columnsSet,
                rows,
                partitionDeletions,
                firstKey,
                lastKey,
                new Lineage(
                        level,
                        repairedAt,
                        pendingRepair,
                        isTransient,
                        hostId,
                        commitLog,
                        coverage));
    }

    private List<CommitLogInterval> readCommitLog(ByteReader in, CommitLogInterval.Position upper) {
        CommitLogInterval.Position lower =
                version.hasCommitLogLowerBound()
                        ? CommitLogInterval.Position.read(in)
                        : CommitLogInterval.Position.NONE;
        if (version.hasCommitLogIntervals()) {
            return CommitLogInterval.readAll(in);
        }
        return lower.compareTo(upper) < 0
                ? List.of(new CommitLogInterval(lower, upper))
                : List.of();
    }

    private int storedNever() {
        return version.hasUnsignedDeletionTime() ? -1 : Integer.MAX_VALUE;
    }

    private void writeLocalTime(long time, ByteWriter out) {
        out.writeInt(
                time == Times.NEVER
                        ? storedNever()
                        : (int) Math.min(time, version.maxDeletionTime()));
    }

    private long readLocalTime(ByteReader in) {
        int bits = in.readInt();
        if (bits == storedNever()) {
            return Times.NEVER;
        }
        return version.hasUnsignedDeletionTime() ? Integer.toUnsignedLong(bits) : bits;
    }

    private static void writeKey(byte @Nullable [] key, ByteWriter out) {
        byte[] bytes = Objects.requireNonNull(key, "this version needs the first and last key");
        out.writeWithVIntLength(bytes, 0, bytes.length);
    }

    private static void writeOptionalId(@Nullable UUID id, ByteWriter out) {
        writeFlag(id != null, out);
        if (id != null) {
            out.writeLong(id.getMostSignificantBits());
            out.writeLong(id.getLeastSignificantBits());
        }
    }

    private static @Nullable UUID readOptionalId(ByteReader in) {
        return readFlag(in) ? new UUID(in.readLong(), in.readLong()) : null;
    }

    private static void writeFlag(boolean flag, ByteWriter out) {
        out.writeByte(flag ? 1 : 0);
    }

    private static boolean readFlag(ByteReader in) {
        int flag = in.readUnsignedByte();
        if (flag > 1) {
            throw new MalformedValueException("expected a flag of 0 or 1, found " + flag);
        }
        return flag == 1;
    }
}

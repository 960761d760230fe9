package io.sstkit.format.version;

import static io.sstkit.core.error.InvalidRequestException.wrongValue;

import io.sstkit.core.schema.CassandraRelease;
import java.util.Optional;

/**
 * The SSTable versions of Cassandra 3.0 to 6.0, oldest first, and every way in which they differ.
 * Other code asks for a feature and never compares versions.
 */
public enum Version {
    MA("ma", IndexFormat.BIG, "Cassandra 3.0 to 6.0"),
    MB("mb", IndexFormat.BIG, "Cassandra 3.0 to 6.0"),
    MC("mc", IndexFormat.BIG, "Cassandra 3.0 to 6.0, and ScyllaDB"),
    MD("md", IndexFormat.BIG, "Cassandra 3.0 to 6.0, and ScyllaDB"),
    ME("me", IndexFormat.BIG, "Cassandra 3.0 to 6.0, and ScyllaDB"),
    NA("na", IndexFormat.BIG, "Cassandra 4.0 to 6.0"),
    NB("nb", IndexFormat.BIG, "Cassandra 4.0 to 6.0"),
    OA(
            "oa",
            IndexFormat.BIG,
            "Cassandra 6.0, and 5.0 with storage_compatibility_mode UPGRADING or NONE"),
    DA("da", IndexFormat.BTI, "Cassandra 5.0 and 6.0"),
    PA("pa", IndexFormat.BIG, "Cassandra 6.0 with storage_compatibility_mode UPGRADING or NONE"),
    EA("ea", IndexFormat.BTI, "Cassandra 6.0");

    /** What new data is written as: the only version that every node from 4.0 on loads. */
    public static final Version DEFAULT = NB;

    private final String letters;
    private final IndexFormat format;
    private final String loadedBy;

    Version(String letters, IndexFormat format, String loadedBy) {
        this.letters = letters;
        this.format = format;
        this.loadedBy = loadedBy;
    }

    public static Optional<Version> ofLetters(String letters) {
        for (Version version : values()) {
            if (version.letters.equals(letters)) {
                return Optional.of(version);
            }
        }
        return Optional.empty();
    }

    /** As written in file names. */
    public String letters() {
        return letters;
    }

    public IndexFormat format() {
        return format;
    }

    /** The releases that load this version, in words for help texts and messages. */
    public String loadedBy() {
        return loadedBy;
    }

    /** The oldest release that loads this version. The schema.cql beside it must suit that one. */
    public CassandraRelease oldestRelease() {
        if (since(PA)) {
            return CassandraRelease.V6_0;
        }
        if (since(OA)) {
            return CassandraRelease.V5_0;
        }
        return since(NA) ? CassandraRelease.V4_0 : CassandraRelease.V3_0;
    }

    public boolean isWritable() {
        return roundedUp() == this;
    }

    /** The version that a user asks to have written. */
    public static Version toWrite(String letters) {
        return ofLetters(letters)
                .filter(Version::isWritable)
                .orElseThrow(
                        () ->
                                wrongValue(
                                        "The SSTable version",
                                        letters,
                                        "me, nb, oa, da, pa or ea"));
    }

    /** The oldest writable version that is not older than this one. */
    public Version roundedUp() {
        return switch (this) {
            case MA, MB, MC, MD, ME -> ME;
            case NA, NB -> NB;
            case OA, DA, PA, EA -> this;
        };
    }

    /** Whether local deletion times are u32, and a live partition's deletion is a single byte. */
    public boolean hasUnsignedDeletionTime() {
        return since(OA);
    }

    /** The last second since the epoch at which a value can expire: in 2038, or in 2106. */
    public long maxDeletionTime() {
        return hasUnsignedDeletionTime() ? 0xFFFF_FFFFL - 2 : Integer.MAX_VALUE - 1;
    }

    /** Whether CompressionInfo.db gives a length from which chunks are stored raw. */
    public boolean hasMaxCompressedLength() {
        return since(NA);
    }

    /** Whether CompressionInfo.db may end with a dictionary. */
    public boolean hasCompressionDictionary() {
        return since(PA);
    }

    /** Whether Filter.db holds its bits as big-endian words. */
    public boolean hasOldFilterLayout() {
        return !since(NA);
    }

    public boolean hasStatisticsChecksums() {
        return since(NA);
    }

    /** Whether the stored clustering bounds cover range deletions, and so may be used to skip. */
    public boolean hasReliableClusteringBounds() {
        return since(MD);
    }

    /** Whether the clustering bounds are stored with their types and kinds. */
    public boolean hasTypedClusteringBounds() {
        return since(OA);
    }

    /** Whether tombstone histogram entries are (i64, i32) and not (f64, i64). */
    public boolean hasIntegerTombstoneHistogram() {
        return since(OA);
    }

    public boolean hasCommitLogLowerBound() {
        return since(MB);
    }

    public boolean hasCommitLogIntervals() {
        return since(MC);
    }

    public boolean hasPendingRepair() {
        return since(NA);
    }

    public boolean hasTransientFlag() {
        return since(NA);
    }

    public boolean hasOriginatingHostId() {
        return since(ME) && this != NA;
    }

    public boolean hasPartitionDeletionFlag() {
        return since(OA);
    }

    /** Whether Statistics.db holds the first and the last key. */
    public boolean hasKeyRange() {
        return since(OA);
    }

    public boolean hasTokenSpaceCoverage() {
        return since(OA);
    }

    private boolean since(Version first) {
        return compareTo(first) >= 0;
    }
}

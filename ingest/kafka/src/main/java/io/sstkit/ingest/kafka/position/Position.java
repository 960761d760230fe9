package io.sstkit.ingest.kafka.position;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Where reading a Kafka partition carries on.
 *
 * @param offset the next to read
 * @param leaderEpoch that of a leader whose log had all that has been read, or {@link #NO_EPOCH}.
 *     By it a later leader can tell whether its own log has too, which the offset cannot show.
 * @param lastWriteTime that of the record before it in microseconds, or {@link #NONE}
 * @param completeAt a time in milliseconds before which no unread record can have been compacted
 *     away: when the partition had last been read to its end, or else when reading began; or {@link
 *     #NONE}
 * @param claims in ascending order, all ending after the offset
 * @param compactedUpTo the records before this offset may have replaced some that compaction
 *     removed before they were read; {@link #NONE} once it has been passed
 * @param facts what the records up to it, and perhaps some later ones, have shown, as {@code
 *     PartitionFacts} writes it
 */
public record Position(
        long offset,
        int leaderEpoch,
        long lastWriteTime,
        long completeAt,
        List<Claim> claims,
        long compactedUpTo,
        String facts) {
    public static final long NONE = 0;

    /** Lower than any leader epoch. */
    public static final int NO_EPOCH = -1;

    /** As many as fit the 4096 characters that a broker allows an offset's metadata by default. */
    static final int MAX_CLAIMS = 64;

    private static final String METADATA_TAG = "sstkit/1";
    private static final int CLAIM_FIELDS = 3;
    private static final int CLAIM_LENGTH = 50;

    /**
     * Folds in the claims that have been passed. Their last write times count even for records that
     * were never seen: if the log cleaner has removed two records that another daemon published at
     * 100 and 101, the next one must still get 102.
     */
    public Position {
        List<Claim> open = new ArrayList<>();
        for (Claim claim : claims) {
            if (claim.end() > offset) {
                open.add(claim);
            } else {
                lastWriteTime = Math.max(lastWriteTime, claim.lastWriteTime());
            }
        }
        claims = List.copyOf(open);
        compactedUpTo = compactedUpTo > offset ? compactedUpTo : NONE;
    }

    public Position(
            long offset, int leaderEpoch, long lastWriteTime, long completeAt, List<Claim> claims) {
        this(offset, leaderEpoch, lastWriteTime, completeAt, claims, NONE, "");
    }

    /** Of a partition of which nothing has been read. */
    public static Position startingAt(long offset) {
        return new Position(offset, NO_EPOCH, NONE, NONE, List.of());
    }

    /** Carries on elsewhere in the log, or in a new one, with write times that still ascend. */
    public Position movedTo(long newOffset) {
        return new Position(newOffset, NO_EPOCH, lastWriteTime, NONE, List.of(), NONE, facts);
    }

    public Position withClaims(List<Claim> newClaims) {
        return new Position(
                offset, leaderEpoch, lastWriteTime, completeAt, newClaims, compactedUpTo, facts);
    }

    public Position withEpoch(int epoch) {
        return new Position(offset, epoch, lastWriteTime, completeAt, claims, compactedUpTo, facts);
    }

    public boolean hasEpoch() {
        return leaderEpoch != NO_EPOCH;
    }

    /** The later of a directory's position and the group's, which alone can know of claims. */
    public Position orLater(Position group) {
        boolean tie = offset == group.offset;
        Position later = offset > group.offset ? this : group;
        return new Position(
                later.offset,
                tie ? Math.max(leaderEpoch, group.leaderEpoch) : later.leaderEpoch,
                Math.max(lastWriteTime, group.lastWriteTime),
                tie ? Math.max(completeAt, group.completeAt) : later.completeAt,
                group.claims,
                Math.max(compactedUpTo, group.compactedUpTo),
                later.facts.isEmpty() ? facts : later.facts);
    }

    /**
     * All but the offset and its epoch, to commit beside them.
     *
     * <pre>
     * sstkit/1 lastWriteTime completeAt (end lastWriteTime horizon)* [+compactedUpTo] [=facts]
     * </pre>
     */
    public String toMetadata() {
        StringBuilder text = new StringBuilder(METADATA_TAG);
        text.append(' ').append(lastWriteTime).append(' ').append(completeAt);
        int room = Math.max(1, MAX_CLAIMS - facts.length() / CLAIM_LENGTH);
        for (Claim claim : claims.subList(Math.max(0, claims.size() - room), claims.size())) {
            text.append(' ').append(claim.end()).append(' ').append(claim.lastWriteTime());
            text.append(' ').append(claim.horizon());
        }
        return text
                + (compactedUpTo == NONE ? "" : " +" + compactedUpTo)
                + (facts.isEmpty() ? "" : " =" + facts);
    }

    /** An offset that another tool has committed comes with no write time. */
    public static Position fromMetadata(long offset, String metadata) {
        String[] parts = metadata.split(" =", 2);
        if (!parts[0].matches(
                METADATA_TAG + "( \\d{1,18}){2}(?:(?: \\d{1,18}){3})*+( \\+\\d{1,18})?")) {
            return startingAt(offset);
        }
        long[] numbers =
                Arrays.stream(parts[0].split(" ")).skip(1).mapToLong(Long::parseLong).toArray();
        List<Claim> claims = new ArrayList<>();
        int i = 2;
        for (; i + CLAIM_FIELDS <= numbers.length; i += CLAIM_FIELDS) {
            claims.add(new Claim(numbers[i], numbers[i + 1], numbers[i + 2]));
        }
        return new Position(
                offset,
                NO_EPOCH,
                numbers[0],
                numbers[1],
                claims,
                i < numbers.length ? numbers[i] : NONE,
                parts.length > 1 ? parts[1] : "");
    }
}

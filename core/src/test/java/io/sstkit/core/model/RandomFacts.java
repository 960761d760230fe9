package io.sstkit.core.model;

import io.sstkit.core.model.Fact.Kind;
import io.sstkit.core.row.Times;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/**
 * Seeded histories of every kind of write and deletion, drawn from so few values that they collide.
 */
public final class RandomFacts {
    /** Deletions are made, and values expire, in the ten seconds from this one. */
    public static final long FIRST_SECOND = 1_700_000_000;

    private final Random random;
    private final int keys;
    private final int rows;
    private final String padding;

    /** Each value is padded by this many bytes, to make partitions wide. */
    public RandomFacts(Random random, int keys, int rows, int padding) {
        this.random = random;
        this.keys = keys;
        this.rows = rows;
        this.padding = "x".repeat(padding);
    }

    public List<Fact> facts(int count) {
        List<Fact> facts = new ArrayList<>();
        for (int i = 0; i < count; i++) {
            facts.add(fact());
        }
        return facts;
    }

    public Fact fact() {
        int roll = random.nextInt(100);
        int row = random.nextInt(rows);
        if (roll < 1) {
            // Older than most writes, or little would be left.
            return fact(Kind.PARTITION_DELETION, Fact.NO_ROW, "", "").at(1 + random.nextInt(4));
        }
        if (roll < 7) {
            int length = random.nextInt(random.nextInt(10) == 0 ? rows : 4);
            return fact(Kind.RANGE_DELETION, row, "", "")
                    .inRows(row, Math.min(rows - 1, row + length));
        }
        if (roll < 25) {
            return fact(roll < 13 ? Kind.ROW_DELETION : Kind.LIVENESS, row, "", "");
        }
        Kind kind = random.nextInt(5) == 0 ? Kind.TOMBSTONE : Kind.VALUE;
        if (roll < 30) {
            return fact(kind, Fact.NO_ROW, "motto", "");
        }
        if (roll < 75) {
            return fact(kind, row, random.nextBoolean() ? "city" : "job", "");
        }
        return roll < 80
                ? fact(Kind.TOMBSTONE, row, "tags", "")
                : fact(kind, row, "tags", letter());
    }

    /** What one INSERT leaves: liveness and values with the same times, the map on a deletion. */
    public List<Fact> insert() {
        Fact exists = fact(Kind.LIVENESS, random.nextInt(rows), "", "").at(2 + random.nextInt(12));
        List<Fact> facts = new ArrayList<>(List.of(exists));
        for (String column : List.of("city", "job")) {
            if (random.nextInt(5) > 0) {
                facts.add(valueWith(exists, column, ""));
            }
        }
        for (int i = random.nextInt(4); i > 0; i--) {
            facts.add(valueWith(exists, "tags", letter()));
        }
        if (random.nextBoolean()) {
            facts.add(
                    new Fact(
                            Kind.TOMBSTONE,
                            exists.key(),
                            exists.first(),
                            exists.last(),
                            "tags",
                            "",
                            "",
                            exists.timestamp() - 1,
                            Times.NO_TTL,
                            FIRST_SECOND + random.nextInt(10)));
        }
        return facts;
    }

    private Fact valueWith(Fact exists, String column, String path) {
        return new Fact(
                Kind.VALUE,
                exists.key(),
                exists.first(),
                exists.last(),
                column,
                path,
                letter() + padding,
                exists.timestamp(),
                exists.ttl(),
                exists.localTime());
    }

    private Fact fact(Kind kind, int row, String column, String path) {
        boolean isWrite = kind == Kind.VALUE || kind == Kind.LIVENESS;
        int ttl = isWrite && random.nextInt(3) == 0 ? 1 + random.nextInt(3) : Times.NO_TTL;
        return new Fact(
                kind,
                "k" + random.nextInt(keys),
                row,
                row,
                column,
                path,
                kind == Kind.VALUE ? letter() + padding : "",
                1 + random.nextInt(isWrite ? 12 : 9),
                ttl,
                isWrite && ttl == Times.NO_TTL ? Times.NEVER : FIRST_SECOND + random.nextInt(10));
    }

    private String letter() {
        return String.valueOf((char) ('a' + random.nextInt(3)));
    }
}

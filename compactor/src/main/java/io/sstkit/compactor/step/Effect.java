package io.sstkit.compactor.step;

import io.sstkit.core.display.Human;

/** Something that a step does, and that the summary counts. */
public enum Effect {
    PARTITIONS_DROPPED("partition", "dropped"),
    ROWS_DROPPED("row", "dropped"),
    RANGE_BOUNDS_DROPPED("bound", "of range deletions dropped; those ranges end sooner"),
    DEAD_VALUES_ERASED("expired or deleted value", "erased"),
    TIMES_IN_SECONDS("write time", "rescaled from seconds"),
    TIMES_IN_MILLISECONDS("write time", "rescaled from milliseconds"),
    TIMES_IN_NANOSECONDS("write time", "rescaled from nanoseconds"),
    TIMES_IN_THE_FUTURE("write time", "brought from the future to the present"),
    TTLS_CHANGED("row", "given another TTL"),
    VALUES_SET("value", "set"),
    VALUES_RECOVERED("value", "recovered"),
    TOMBSTONES_APPLIED(
            "tombstone", "applied and left out, as the new key cannot express such a deletion"),
    EXPIRED_ROWS_DROPPED("expired row", "left out"),
    ROWS_WITHOUT_KEY("row", "left out for lack of a part of the new key"),
    COLLISIONS("row", "that collided with another under the new key");

    private final String noun;
    private final String rest;

    Effect(String noun, String rest) {
        this.noun = noun;
        this.rest = rest;
    }

    /** Such as "3 rows dropped". */
    public String describe(long count) {
        return Human.count(count, noun) + " " + rest;
    }
}

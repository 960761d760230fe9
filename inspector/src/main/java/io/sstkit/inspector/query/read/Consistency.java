package io.sstkit.inspector.query.read;

/** How many copies of each key a read reconciles. */
public enum Consistency {
    ONE,
    QUORUM,
    ALL;

    /** How many it needs, of so many copies in all. */
    int required(int copies) {
        return switch (this) {
            case ONE -> 1;
            case QUORUM -> copies / 2 + 1;
            case ALL -> copies;
        };
    }
}

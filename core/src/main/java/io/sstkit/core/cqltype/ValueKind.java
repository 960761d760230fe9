package io.sstkit.core.cqltype;

/** What a value is, whichever format holds it. */
public enum ValueKind {
    BOOLEAN,
    NUMBER,
    TEXT,
    BYTES,
    UUID,
    INET,
    INSTANT,
    /** A date and a time of day, with no zone. */
    LOCAL_TIMESTAMP,
    DATE,
    TIME,
    DURATION,
    LIST,
    MAP,
    STRUCT;

    /** What the values of a CQL type are. */
    public static ValueKind of(CqlType type) {
        return type.valueKind;
    }

    /** Whether the type takes values of this kind. A single value may still be out of range. */
    public boolean fits(CqlType type) {
        return this == of(type) || convertsTo(of(type));
    }

    private boolean convertsTo(ValueKind to) {
        return switch (this) {
            case TEXT -> true;
            case NUMBER -> to == BOOLEAN || to == INSTANT || to == DATE || to == TIME;
            case BYTES -> to == TEXT || to == UUID || to == INET;
            case UUID -> to == TEXT || to == BYTES;
            case INSTANT, LOCAL_TIMESTAMP, DATE -> to == INSTANT || to == DATE;
            case LIST -> to == STRUCT;
            case STRUCT -> to == MAP;
            default -> false;
        };
    }
}

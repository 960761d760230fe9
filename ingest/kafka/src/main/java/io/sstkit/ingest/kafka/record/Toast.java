package io.sstkit.ingest.kafka.record;

/**
 * Estimates which values PostgreSQL has stored out of line (TOASTed). Its log leaves those out of
 * an update that does not change them.
 */
final class Toast {
    /** PostgreSQL's default toast_tuple_target of 2,032 bytes, less a row's header. */
    private static final int ROW_BYTES = 2_000;

    /** A row that is shorter than this in JSON or Avro is never too long for PostgreSQL. */
    private static final int SHORT_ROW = ROW_BYTES / 4;

    /** A value that is no longer than the pointer which would replace it stays where it is. */
    private static final int POINTER_BYTES = 24;

    private static final int ARRAY_HEADER_BYTES = 24;
    private static final int UNSEEN_COLUMNS = 2;

    /** What an element of varying length takes beyond its JSON: a header, and padding. */
    private static final int ELEMENT_BYTES = 5;

    private Toast() {}

    /** False if a glance shows that no value of the row is out of line. */
    static boolean isWorthALook(Struct row) {
        return row.length() >= SHORT_ROW;
    }

    /** The same for one value. */
    static boolean isWorthALook(Struct row, int index) {
        return row.length(index) > POINTER_BYTES;
    }

    /**
     * PostgreSQL moves values out of line, the largest first, only while the row is too long. So
     * when a value's turn comes, no other is larger. It stays in line if the row fits with every
     * value cut to its size.
     *
     * <p>That assumes the default toast_tuple_target and storage modes. Also, a value stays out of
     * line after its row has shrunk, which a snapshot does not show, and a connector may leave
     * columns out. For both, this leaves room for two more values of that size. It leaves none for
     * an array of strings or integers, whose nulls are nearly always real.
     */
    static boolean mayBeOutOfLine(Struct row, int index) {
        long size = storedSize(row, index);
        long total = Placeholders.isLikely(row, index) ? 0 : UNSEEN_COLUMNS * size;
        for (int i = 0; i < row.size() && total <= ROW_BYTES; i++) {
            total += Event.isAdded(row.name(i)) ? 0 : Math.min(size, storedSize(row, i));
        }
        return total > ROW_BYTES;
    }

    /** A generous estimate of the bytes that a value takes in PostgreSQL, with its padding. */
    private static long storedSize(Struct row, int index) {
        Struct value = row.struct(index);
        if (value == null || !value.isNested()) {
            return value == null ? 0 : value.length() + Long.BYTES;
        }
        String text = String.valueOf(row.text(index));
        long elements = 1 + text.chars().filter(c -> c == ',').count();
        // Texts, decimals and times come in quotes. Whatever does not has at most eight bytes.
        return ARRAY_HEADER_BYTES
                + (text.contains("\"")
                        ? Math.max(value.length(), text.length()) + ELEMENT_BYTES * elements
                        : Long.BYTES * elements);
    }
}

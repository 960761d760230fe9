package io.sstkit.ingest.mapping;

import io.sstkit.core.bytes.ByteWriter;
import io.sstkit.core.bytes.Bytes;
import io.sstkit.core.cqltype.CqlType;
import io.sstkit.core.cqltype.ListType;
import io.sstkit.core.cqltype.TextOptions;
import io.sstkit.core.cqltype.Types;
import io.sstkit.core.row.Times;
import io.sstkit.core.schema.Column;
import io.sstkit.core.text.Ascii;
import io.sstkit.core.text.Expected;
import io.sstkit.core.text.Numbers;
import io.sstkit.ingest.mapping.Mapping.Role;
import io.sstkit.writer.mutation.Mutation;
import io.sstkit.writer.mutation.WriteTime;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** The TTL or write time of a record, or of one of its columns. */
final class TimeTarget extends FieldTarget {
    /** As microseconds, numbers between these are from 1973 to 5138; in no other unit are they. */
    private static final long MIN_EVIDENT_MICROS = 100_000_000_000_000L;

    private static final long MAX_EVIDENT_MICROS = 1000 * MIN_EVIDENT_MICROS;
    private static final CqlType PER_ELEMENT = new ListType(Types.BIGINT, true);

    /** How a field came to this target. */
    enum Origin {
        MAPPING,
        /** By {@code --ttl-from}. It is read as a write time is, and starts the TTLs. */
        TTL_FROM,
        /** By its name. There a null TTL means that there is none, not that the default applies. */
        EXPORT,
        /** The same, and the user has said that a row without cells takes the load's times. */
        EXPORT_WITHOUT_ROW_TIMES
    }

    /** Null for the record, or in an export for the row itself. */
    final @Nullable Column column;

    final Origin origin;
    private final @Nullable TimeUnit unit;

    TimeTarget(Role role, @Nullable Column column, @Nullable TimeUnit unit, Origin origin) {
        super(role, Types.BIGINT);
        this.column = column;
        this.unit = unit;
        this.origin = origin;
    }

    boolean isExported() {
        return origin == Origin.EXPORT || origin == Origin.EXPORT_WITHOUT_ROW_TIMES;
    }

    @Override
    public void put(int start, MutationBuilder draft) {
        set(Bytes.getLong(draft.values().array(), start), draft);
    }

    @Override
    public void putText(
            byte[] text, int offset, int length, TextOptions options, MutationBuilder draft) {
        int start = Ascii.skipSpace(text, offset, offset + length);
        int end = Ascii.trimSpace(text, start, offset + length);
        if (start == end) {
            putBlank(draft);
        } else if (column != null && column.isComplex() && text[start] == '[') {
            putPerElement(column, text, start, end, options, draft);
        } else {
            set(parse(text, start, end - start, options), draft);
        }
    }

    private long parse(byte[] text, int offset, int length, TextOptions options) {
        long number = Numbers.readPlainInteger(text, offset, length);
        if (role() == Role.TTL) {
            if (number == Numbers.NOT_PLAIN) {
                ByteWriter parsed = new ByteWriter(Long.BYTES);
                Types.BIGINT.parse(text, offset, length, options, parsed);
                number = Bytes.getLong(parsed.array(), 0);
            }
            // Rounding a short life down to 0 would make it endless.
            return unit == null || number <= 0 ? number : Math.max(1, unit.toSeconds(number));
        }
        if (number != Numbers.NOT_PLAIN && unit != null) {
            return unit.toMicros(number);
        }
        if (options.epochUnit() == null
                && number >= MIN_EVIDENT_MICROS
                && number < MAX_EVIDENT_MICROS) {
            return number;
        }
        try {
            return Times.toMicros(options.times().parseInstant(text, offset, length));
        } catch (ArithmeticException e) {
            throw Expected.but(
                    "a write time within 2^63 microseconds of 1970", text, offset, length);
        }
    }

    /** Reads {@code [a, null, c]}: a time for each element of a collection, or field of a UDT. */
    private void putPerElement(
            Column complex,
            byte[] text,
            int open,
            int end,
            TextOptions options,
            MutationBuilder draft) {
        if (text[end - 1] != ']') {
            throw Expected.but(PER_ELEMENT.cqlName(), text, open, end - open);
        }
        draft.times.note(this);
        ByteWriter values = draft.values();
        int first = values.size();
        for (int at = Ascii.skipSpace(text, open + 1, end); at < end - 1; ) {
            int comma = at;
            while (comma < end - 1 && text[comma] != ',') {
                comma++;
            }
            int length = Ascii.trimSpace(text, at, comma) - at;
            long none = role() == Role.TTL ? Times.NO_TTL : Times.NO_TIMESTAMP;
            long time =
                    Ascii.isWord("null", text, at, length)
                            ? none
                            : parse(text, at, length, options);
            values.writeLong(time);
            draft.times.noteValue(this, time);
            at = Ascii.skipSpace(text, comma + 1, end);
        }
        if (role() == Role.TTL) {
            draft.mutation().setElementTtls(complex, first);
        } else {
            draft.mutation().setElementWriteTimes(complex, first);
        }
    }

    private void set(long time, MutationBuilder draft) {
        Mutation mutation = draft.mutation();
        if (column != null || isExported()) {
            draft.times.note(this);
            draft.times.noteValue(this, time);
        }
        if (origin == Origin.TTL_FROM) {
            mutation.backdateTtls(TimeUnit.MICROSECONDS.toSeconds(WriteTime.checked(time)));
        } else if (column == null && isExported()) {
            draft.times.setRowTime(role(), time);
        } else if (role() == Role.TTL) {
            if (column == null) {
                mutation.setTtl(time);
            } else {
                mutation.setTtl(column, time);
            }
        } else if (column == null) {
            mutation.setWriteTime(time);
        } else {
            mutation.setWriteTime(column, time);
        }
    }

    @Override
    public void putBlank(MutationBuilder draft) {
        if (isExported() && role() == Role.TTL) {
            set(Times.NO_TTL, draft);
        } else if (column != null || isExported()) {
            draft.times.note(this);
        }
    }

    @Override
    public String toString() {
        if (origin == Origin.TTL_FROM) {
            return "--ttl-from";
        }
        return (role() == Role.TTL ? "ttl(" : "writetime(")
                + (column == null ? "*" : column.cqlName())
                + ")";
    }
}

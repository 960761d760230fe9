package io.sstkit.parquet.format;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.sstkit.core.bytes.ByteWriter;
import io.sstkit.core.bytes.Bytes;
import io.sstkit.core.cqltype.CollectionType;
import io.sstkit.core.cqltype.CqlType;
import io.sstkit.core.cqltype.CqlType.Kind;
import io.sstkit.core.cqltype.TextOptions;
import io.sstkit.core.cqltype.ValueKind;
import io.sstkit.core.cqltype.ValueSink;
import io.sstkit.core.error.MalformedValueException;
import io.sstkit.core.type.CqlDuration;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Puts a field's values together from its columns, and reads no others. For one thread. The levels
 * of its first column tell the shape of a value, and the other columns keep step.
 */
public final class FieldReader {
    private final ParquetField field;
    private final FieldReader[] children;
    final ColumnCursor[] cursors;
    private final ColumnCursor first;
    private final @Nullable ScalarReader scalar;
    private final boolean isDuration;
    private @Nullable ScalarCopier copier;

    /** Whether each element, or each key and value, has a copier. */
    private boolean copiesElements;

    /**
     * For a field of the record, or of its structs at any depth.
     *
     * @param timesAsMicros whether an instant is given as a number of microseconds
     */
    public FieldReader(ParquetFile file, ParquetField field, boolean timesAsMicros) {
        if (field.isVariant) {
            throw file.refused(
                    "'" + field.name() + "' is a VARIANT",
                    "Write it as JSON text, or leave the field out of the mapping.");
        }
        this.field = field;
        children =
                field.children().stream()
                        .map(child -> new FieldReader(file, child, timesAsMicros))
                        .toArray(FieldReader[]::new);
        cursors =
                children.length == 0
                        ? new ColumnCursor[] {new ColumnCursor(file, field.column())}
                        : Arrays.stream(children)
                                .flatMap(child -> Arrays.stream(child.cursors))
                                .toArray(ColumnCursor[]::new);
        first = cursors[0];
        scalar = children.length == 0 ? new ScalarReader(file, first, timesAsMicros) : null;
        isDuration = field.isDuration();
    }

    /** Allows the fast path, for values that all go to this type. */
    public FieldReader copyingTo(CqlType type, TextOptions options) {
        if (scalar != null) {
            copier = ScalarCopier.of(first, scalar, type, options);
        } else if (type instanceof CollectionType && ValueKind.of(type) == field.kind()) {
            copiesElements = true;
            for (int i = 0; i < children.length; i++) {
                copiesElements &=
                        children[i].copyingTo(type.subtypes().get(i), options).copier != null;
            }
        }
        return this;
    }

    /**
     * The fast path of {@link #next}: appends the bytes of the current row's value, and moves to
     * the next row. Returns false, having done nothing, if it needs the sink.
     */
    public boolean copyNext(ByteWriter out) {
        if (copier == null || !copier.copy(out)) {
            return false;
        }
        first.next();
        if (first.repetition != 0) {
            throw first.inconsistent();
        }
        return true;
    }

    /** Moves to the first row of a group. */
    public void open(int group) {
        for (ColumnCursor cursor : cursors) {
            cursor.open(group);
        }
    }

    /** Moves back to the first row of its stretch. */
    public void rewind() {
        for (ColumnCursor cursor : cursors) {
            cursor.rewind();
        }
    }

    /** Moves on to a row, counted from 0 in its group or stretch, unless it is there already. */
    public void skipTo(long row) {
        for (ColumnCursor cursor : cursors) {
            cursor.skipTo(row);
        }
    }

    /**
     * Puts the value of the current row into the sink, and moves to the next row.
     *
     * @param out where the sink writes
     * @throws MalformedValueException if the sink does not take it. The reader has moved on.
     */
    public void next(ValueSink sink, ByteWriter out) {
        long following = first.row + 1;
        try {
            read(sink, out);
        } catch (MalformedValueException e) {
            skipTo(following);
            throw e;
        }
        for (ColumnCursor cursor : cursors) {
            if (cursor.row != following || cursor.repetition != 0) {
                throw cursor.inconsistent();
            }
        }
    }

    private void read(ValueSink sink, ByteWriter out) {
        if (first.definition < field.definition) {
            if (scalar != null && first.footnote() == Footnotes.EMPTY) {
                sink.putEmpty();
            } else {
                sink.putNull();
            }
            step();
        } else if (scalar != null) {
            scalar.read(sink);
            first.next();
        } else if (field.kind() != ValueKind.STRUCT) {
            readElements(sink, out);
        } else if (isDuration && sink.expected().kind() == Kind.DURATION) {
            readDuration(sink);
        } else {
            sink.begin(ValueKind.STRUCT);
            for (FieldReader child : children) {
                sink.field(child.field.name());
                child.read(sink, out);
            }
            sink.end();
        }
    }

    /** A value without parts, such as a null or an empty list, has one entry in each column. */
    private void step() {
        for (ColumnCursor cursor : cursors) {
            cursor.next();
        }
    }

    private void readElements(ValueSink sink, ByteWriter out) {
        boolean keysAreNames =
                field.kind() == ValueKind.MAP
                        && children[0].field.kind() == ValueKind.TEXT
                        && sink.expected().kind() == Kind.USER;
        sink.begin(keysAreNames ? ValueKind.STRUCT : field.kind());
        if (first.definition == field.definition) {
            step();
        } else {
            do {
                if (!copiesElements || !copyElement(out)) {
                    readElement(keysAreNames, sink, out);
                }
            } while (first.repetition == field.repetition);
        }
        sink.end();
    }

    /**
     * The sink need not hear of it: it counts and sorts a collection's elements only at its end.
     */
    private boolean copyElement(ByteWriter out) {
        int start = out.size();
        for (FieldReader child : children) {
            int at = out.size();
            out.writeInt(0);
            if (!requireNonNull(child.copier).copy(out)) {
                out.setSize(start);
                return false;
            }
            Bytes.putInt(out.array(), at, out.size() - at - Integer.BYTES);
        }
        step();
        return true;
    }

    private void readElement(boolean keysAreNames, ValueSink sink, ByteWriter out) {
        if (keysAreNames && first.hasValue()) {
            sink.field(new String(first.array(), first.offset(), first.length(), UTF_8));
            first.next();
        } else {
            children[0].read(sink, out);
        }
        if (children.length == 2) {
            children[1].read(sink, out);
        }
    }

    private void readDuration(ValueSink sink) {
        for (ColumnCursor part : cursors) {
            if (!part.hasValue()) {
                throw new MalformedValueException("found a duration with a null part");
            }
        }
        sink.putDuration(
                new CqlDuration(
                        (int) cursors[0].number(), (int) cursors[1].number(), cursors[2].number()));
        step();
    }
}

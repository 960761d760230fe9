package io.sstkit.ingest.mapping;

import io.sstkit.core.bytes.ByteWriter;
import io.sstkit.core.cqltype.CqlType;
import io.sstkit.core.cqltype.Roundings;
import io.sstkit.core.cqltype.TextOptions;
import io.sstkit.core.schema.Column;
import java.util.List;

/** A value: that of a column, or that of a field which only {@code --set} reads. */
abstract sealed class ValueTarget extends FieldTarget {
    final Column column;

    /** Whether the primary key is made from it. */
    private final boolean makesKey;

    private final boolean isFloatingKey;

    private ValueTarget(Column column, boolean makesKey) {
        super(Mapping.Role.VALUE, column.type());
        this.column = column;
        this.makesKey = makesKey;
        CqlType.Kind kind = column.type().kind();
        isFloatingKey = makesKey && (kind == CqlType.Kind.FLOAT || kind == CqlType.Kind.DOUBLE);
    }

    @Override
    public final boolean takesRounding() {
        return makesKey && Roundings.arePossibleIn(type());
    }

    @Override
    final boolean makesKey() {
        return makesKey;
    }

    final String name() {
        return column.name();
    }

    @Override
    public final boolean isNeeded(MutationBuilder draft) {
        return makesKey || !draft.isDeletion();
    }

    /** Takes Debezium's placeholder, which says that the value has not changed. */
    abstract void keep(MutationBuilder draft);

    @Override
    public final void putText(
            byte[] text, int offset, int length, TextOptions options, MutationBuilder draft) {
        if (draft.isPlaceholder(text, offset, length)) {
            keep(draft);
        } else if (isNeeded(draft)) {
            put(parse(text, offset, length, options, draft.values()), draft);
        }
    }

    /** Appends the value that the text spells, and returns where it starts. */
    final int parse(byte[] text, int offset, int length, TextOptions options, ByteWriter values) {
        int start = values.size();
        if (!spellsNoBytes(text, offset, length)) {
            if (isFloatingKey) {
                Roundings.noteOfNumber(type(), text, offset, length, options, values);
            }
            type().parse(text, offset, length, options, values);
        }
        return start;
    }

    /** Cassandra lets an int and the like have no bytes, and exports spell that as a blob. */
    private boolean spellsNoBytes(byte[] text, int offset, int length) {
        return length == 2
                && text[offset + 1] == 'x'
                && text[offset] == '0'
                && type().isEmptyMeaningless();
    }

    @Override
    public final String toString() {
        return "column " + column.cqlName();
    }

    /** Goes into the mutation. */
    static final class Stored extends ValueTarget {

        Stored(Column column, boolean makesKey) {
            super(column, makesKey);
        }

        @Override
        public void put(int start, MutationBuilder draft) {
            draft.set(column, start);
        }

        @Override
        boolean onlyAssignsRow() {
            return !column.isStatic()
                    && !super.isFloatingKey
                    && !(column.isComplex() && type().kind() == CqlType.Kind.USER);
        }

        @Override
        List<Column> columnsIn(int table) {
            return List.of(column);
        }

        @Override
        void keep(MutationBuilder draft) {
            draft.keep(column);
        }

        @Override
        public void putBlank(MutationBuilder draft) {
            draft.setBlank(column);
        }

        @Override
        public void putNull(MutationBuilder draft) {
            draft.setNull(column);
        }
    }

    /** Is kept beside the mutation, so that a value that is to be masked can never be stored. */
    static final class Operand extends ValueTarget {
        private final int slot;

        Operand(Column field, int slot, boolean makesKey) {
            super(field, makesKey);
            this.slot = slot;
        }

        @Override
        public void put(int start, MutationBuilder draft) {
            if (draft.isPlaceholder(type(), start)) {
                keep(draft);
            } else {
                draft.computation.set(slot, start, draft.values().size() - start);
            }
        }

        @Override
        void keep(MutationBuilder draft) {
            putBlank(draft);
            draft.computation.noteUnchanged(column.name());
        }

        @Override
        public void putBlank(MutationBuilder draft) {
            draft.computation.set(slot, 0, RowComputation.ABSENT);
        }

        @Override
        public void putNull(MutationBuilder draft) {
            draft.computation.set(slot, 0, RowComputation.NULL);
        }
    }
}

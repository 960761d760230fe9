package io.sstkit.expression.selector;

import io.sstkit.core.bytes.ByteWriter;
import io.sstkit.core.cql.Suggestions;
import io.sstkit.core.cql.Token;
import io.sstkit.core.cqltype.CollectionType;
import io.sstkit.core.cqltype.CqlType;
import io.sstkit.core.cqltype.ElementCursor;
import io.sstkit.core.cqltype.Elements;
import io.sstkit.core.cqltype.MapType;
import io.sstkit.core.cqltype.SetType;
import io.sstkit.core.cqltype.UserType;
import io.sstkit.expression.value.RowValues;
import io.sstkit.expression.value.ValueSlot;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Selectors for a field of a user type, and for an element or a range of a set or map. */
final class ElementSelectors {
    private ElementSelectors() {}

    static int fieldIndex(UserType type, Token field) {
        int index = type.fieldNames().indexOf(field.name());
        if (index < 0) {
            throw field.error(
                    Suggestions.noSuchField(type.name(), field.name(), type.fieldNames()));
        }
        return index;
    }

    static Selector field(Selector whole, Token field) {
        if (!(whole.type() instanceof UserType type)) {
            throw field.error(
                    "only user types have fields, and "
                            + whole.name()
                            + " is of type "
                            + whole.type());
        }
        int index = fieldIndex(type, field);
        return new Walk(whole.name() + "." + field.name(), type.fieldTypes().get(index), whole) {
            @Override
            ValueSlot pick(ElementCursor fields) {
                while (fields.next()) {
                    if (fields.index() == index) {
                        return slot.set(fields);
                    }
                }
                return slot.setNull();
            }
        };
    }

    /** The type that subscripts of this value have. */
    static CqlType keyType(Selector whole, Token at) {
        if (!(whole.type() instanceof SetType || whole.type() instanceof MapType)) {
            throw at.error(
                    "only sets and maps can be selected by element, and "
                            + whole.name()
                            + " is of type "
                            + whole.type()
                            + ". Select all of it.");
        }
        return whole.type().subtypes().get(0);
    }

    static Selector element(String name, Selector whole, byte[] key) {
        List<CqlType> types = whole.type().subtypes();
        boolean isMap = types.size() == 2;
        return new Walk(name, types.get(types.size() - 1), whole) {
            @Override
            ValueSlot pick(ElementCursor slots) {
                while (slots.next()) {
                    boolean found = slot.set(slots).compareTo(key, types.get(0)) == 0;
                    if (isMap) {
                        slots.next();
                    }
                    if (found) {
                        return slot.set(slots);
                    }
                }
                return slot.setNull();
            }
        };
    }

    /** Of a column that is not frozen, a range without elements is null. */
    static Selector range(String name, Selector whole, KeyRange range) {
        CollectionType type = (CollectionType) whole.type();
        return new Walk(name, type, whole) {
            @Override
            ValueSlot pick(ElementCursor slots) {
                ByteWriter out = slot.begin();
                int begun = type.beginValue(out);
                int emptySize = out.size();
                boolean inRange = false;
                while (slots.next()) {
                    if (type instanceof SetType || slots.index() % 2 == 0) {
                        inRange = range.holds(slots.bytes(), slots.offset(), slots.length());
                    }
                    if (inRange) {
                        Elements.write(slots.bytes(), slots.offset(), slots.length(), out);
                    }
                }
                type.endValue(begun, out);
                return out.size() == emptySize && type.isMultiCell() ? slot.setNull() : slot.end();
            }
        };
    }

    /** A range of a frozen collection may be empty, and then has no write time or TTL. */
    static Selector nullIfEmpty(Selector range) {
        return new Selector(range.name(), range.type()) {
            @Override
            public ValueSlot evaluate(RowValues row) {
                ValueSlot value = range.evaluate(row);
                return value.length() == Integer.BYTES ? slot.setNull() : value;
            }
        };
    }

    /** Keys between two bounds, both included; a null bound is none. */
    @SuppressWarnings("ArrayRecordComponent") // Ranges are never compared.
    record KeyRange(CqlType type, byte @Nullable [] from, byte @Nullable [] to) {

        boolean holds(byte[] bytes, int offset, int length) {
            return (from == null || type.compare(bytes, offset, length, from, 0, from.length) >= 0)
                    && (to == null || type.compare(bytes, offset, length, to, 0, to.length) <= 0);
        }
    }

    /** Picks from the elements of another selector's value, and is null where that is. */
    private abstract static class Walk extends Selector {
        private final Selector whole;
        private final ElementCursor elements = new ElementCursor();

        Walk(String name, CqlType type, Selector whole) {
            super(name, type);
            this.whole = whole;
        }

        abstract ValueSlot pick(ElementCursor cursor);

        @Override
        public final ValueSlot evaluate(RowValues row) {
            ValueSlot value = whole.evaluate(row);
            return value.isNull() ? value : pick(value.elements(whole.type(), elements));
        }
    }
}

package io.sstkit.expression.function;

import io.sstkit.core.cqltype.CollectionType;
import io.sstkit.core.cqltype.CqlType;
import io.sstkit.core.cqltype.ElementCursor;
import io.sstkit.core.cqltype.Elements;
import io.sstkit.core.cqltype.ListType;
import io.sstkit.core.cqltype.MapType;
import io.sstkit.core.cqltype.SetType;
import io.sstkit.core.cqltype.Types;
import io.sstkit.expression.value.ValueSlot;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** map_keys, map_values, and the aggregates over the elements of one collection. */
final class CollectionFunctions {
    private CollectionFunctions() {}

    static List<Overload> named(String name, @Nullable CqlType argument) {
        if (!(argument instanceof CollectionType type)) {
            return List.of();
        }
        if (name.equals("collection_count")) {
            return List.of(
                    Overload.strict(
                            Types.INT,
                            List.of(type),
                            (in, out) -> out.write(in[0].bytes(), in[0].offset(), Integer.BYTES)));
        }
        if (type instanceof MapType map) {
            return switch (name) {
                case "map_keys" -> List.of(half(map, 0, new SetType(map.key(), true)));
                case "map_values" -> List.of(half(map, 1, new ListType(map.value(), true)));
                default -> List.of();
            };
        }
        String aggregate = name.substring(name.indexOf('_') + 1);
        boolean applies =
                switch (aggregate) {
                    case "min", "max" -> true;
                    case "sum", "avg" -> Numerics.TYPES.contains(type.subtypes().get(0));
                    default -> false;
                };
        return applies ? List.of(aggregate(aggregate, type)) : List.of();
    }

    /** The keys, which are the even slots, or the values, which are the odd ones. */
    private static Overload half(MapType map, int parity, CollectionType result) {
        ElementCursor slots = new ElementCursor();
        return Overload.strict(
                result,
                List.of(map),
                (in, out) -> {
                    int begun = result.beginValue(out);
                    in[0].elements(map, slots);
                    while (slots.next()) {
                        if (slots.index() % 2 == parity) {
                            Elements.write(in[0].bytes(), slots.offset(), slots.length(), out);
                        }
                    }
                    result.endValue(begun, out);
                });
    }

    private static Overload aggregate(String aggregate, CollectionType type) {
        CqlType elementType = type.subtypes().get(0);
        Accumulator accumulator = Aggregates.accumulator(aggregate, elementType);
        ElementCursor elements = new ElementCursor();
        ValueSlot element = new ValueSlot();
        return new Overload.Scalar(
                elementType,
                List.of(type),
                (in, slot) -> {
                    if (in[0].isNull()) {
                        return slot.setNull();
                    }
                    accumulator.reset();
                    in[0].elements(type, elements);
                    while (elements.next()) {
                        accumulator.add(element.set(elements));
                    }
                    return accumulator.result(slot);
                });
    }
}

package io.sstkit.expression.function;

import io.sstkit.core.bytes.ByteWriter;
import io.sstkit.core.cqltype.CqlType;
import io.sstkit.core.cqltype.Spelling;
import io.sstkit.core.cqltype.Types;
import io.sstkit.core.cqltype.ValueKind;
import io.sstkit.expression.value.ValueSlot;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** CAST: between numbers, between dates, and from most scalars to text. */
final class Casts {
    private Casts() {}

    static List<Overload> to(CqlType target) {
        if (target.equals(Types.DATE) || target.equals(Types.TIMESTAMP)) {
            return TimeFunctions.conversions("to_" + target.cqlName());
        }
        List<Overload> overloads = new ArrayList<>();
        for (CqlType source : sourcesOf(target)) {
            if (!source.equals(target)) {
                Overload.Body body = (in, out) -> convert(source, in[0], target, out);
                overloads.add(Overload.strict(target, List.of(source), body));
            }
        }
        return overloads;
    }

    private static List<CqlType> sourcesOf(CqlType target) {
        if (ValueKind.of(target) != ValueKind.TEXT) {
            boolean isNumber =
                    ValueKind.of(target) == ValueKind.NUMBER && !target.equals(Types.COUNTER);
            return isNumber ? Numerics.TYPES : List.of();
        }
        List<CqlType> sources = new ArrayList<>(Numerics.TYPES);
        Collections.addAll(sources, Types.INET, Types.BOOLEAN, Types.TIMEUUID, Types.UUID);
        Collections.addAll(sources, Types.TIMESTAMP, Types.DATE, Types.TIME, Types.ASCII);
        return sources;
    }

    private static void convert(CqlType source, ValueSlot value, CqlType target, ByteWriter out) {
        switch (target.kind()) {
            case TEXT, ASCII ->
                    source.write(Spelling.DUMP, value.bytes(), value.offset(), value.length(), out);
            case FLOAT -> Numerics.write(target, Numerics.toFloat(source, value), out);
            case DOUBLE -> Numerics.write(target, Numerics.toDouble(source, value), out);
            case DECIMAL -> Numerics.write(target, toDecimal(source, value), out);
            // Cassandra goes through a long even here.
            case VARINT -> out.write(BigInteger.valueOf(toLong(source, value)).toByteArray());
            default -> {
                if (Numerics.isFloating(source)) {
                    Numerics.write(target, Numerics.toDouble(source, value), out);
                } else {
                    Numerics.write(target, toLong(source, value), out);
                }
            }
        }
    }

    private static long toLong(CqlType type, ValueSlot value) {
        return switch (type.kind()) {
            case FLOAT, DOUBLE -> (long) Numerics.toDouble(type, value);
            case DECIMAL -> Numerics.toDecimal(type, value).longValue();
            default -> Numerics.wholeNumber(value);
        };
    }

    /** A float keeps its own shortest digits, and not those of the double that equals it. */
    private static BigDecimal toDecimal(CqlType type, ValueSlot value) {
        return type.equals(Types.FLOAT)
                ? new BigDecimal(Float.toString(Numerics.toFloat(type, value)))
                : Numerics.toDecimal(type, value);
    }
}

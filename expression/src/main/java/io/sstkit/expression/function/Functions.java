package io.sstkit.expression.function;

import io.sstkit.core.bytes.ByteWriter;
import io.sstkit.core.cqltype.CompositeType;
import io.sstkit.core.cqltype.CqlType;
import io.sstkit.core.cqltype.JavaValues;
import io.sstkit.core.cqltype.TextOptions;
import io.sstkit.core.cqltype.Types;
import io.sstkit.core.schema.Column;
import io.sstkit.core.schema.TableSchema;
import io.sstkit.core.token.Partitioner;
import io.sstkit.expression.value.ValueSlot;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Finds functions by name. Only the family that a query names is ever loaded. */
public record Functions(TableSchema schema, Partitioner partitioner, Instant now) {

    public static boolean isAggregate(String name) {
        return switch (name) {
            case "count_rows", "count", "sum", "avg", "min", "max" -> true;
            default -> false;
        };
    }

    /** Whether later first arguments never give earlier results, as GROUP BY demands. */
    public static boolean isMonotonic(String name) {
        return switch (currentName(name)) {
            case "floor", "to_date", "to_timestamp", "to_unix_timestamp" -> true;
            default -> false;
        };
    }

    /** False for the functions that read the clock, a random source or the partitioner. */
    public static boolean dependsOnlyOnArguments(String name) {
        return !(name.equals("now")
                || name.equals("uuid")
                || name.equals("token")
                || currentName(name).startsWith("current_"));
    }

    /** The overloads of {@code CAST(... AS type)}. */
    public static List<Overload> castsTo(CqlType type) {
        return Casts.to(type);
    }

    /**
     * The overloads of a function or operator; null if there is no such name.
     *
     * @param arguments their types where known, from which generic functions take theirs
     * @param wanted the type that the result must have, if known
     */
    public @Nullable List<Overload> named(
            String name, List<@Nullable CqlType> arguments, @Nullable CqlType wanted) {
        CqlType first = arguments.isEmpty() ? null : arguments.get(0);
        String current = currentName(name);
        if (isAggregate(current)) {
            return Aggregates.named(current, first);
        }
        return switch (current) {
            case "+", "-", "*", "/", "%" ->
                    arguments.size() == 1
                            ? MathFunctions.named("-")
                            : Arithmetic.of(current.charAt(0));
            case "abs", "exp", "log", "log10", "round" -> MathFunctions.named(current);
            case "now", "current_timeuuid", "current_timestamp", "current_date", "current_time" ->
                    List.of(TimeFunctions.clock(current, now));
            case "min_timeuuid", "max_timeuuid", "to_date", "to_timestamp", "to_unix_timestamp" ->
                    TimeFunctions.conversions(current);
            case "floor" -> TimeFunctions.floors();
            case "map_keys",
                    "map_values",
                    "collection_count",
                    "collection_min",
                    "collection_max",
                    "collection_sum",
                    "collection_avg" ->
                    CollectionFunctions.named(current, first);
            case "similarity_cosine", "similarity_euclidean", "similarity_dot_product" ->
                    Similarities.named(current, arguments);
            case "mask_null",
                    "mask_default",
                    "mask_replace",
                    "mask_inner",
                    "mask_outer",
                    "mask_hash" ->
                    first == null ? List.of() : Masks.named(current, first);
            case "token" -> List.of(token());
            case "uuid" -> List.of(Overload.strict(Types.UUID, List.of(), Functions::randomUuid));
            case "to_json" -> first == null ? List.of() : List.of(toJson(first));
            case "from_json" -> wanted == null ? List.of() : List.of(fromJson(wanted));
            default -> blobConversion(current);
        };
    }

    /** Cassandra 5.0 put underscores into many names, and still knows the old ones. */
    private static String currentName(String name) {
        return switch (name) {
            case "todate", "totimestamp", "tojson" -> "to_" + name.substring(2);
            case "tounixtimestamp" -> "to_unix_timestamp";
            case "fromjson" -> "from_json";
            case "mintimeuuid", "maxtimeuuid" -> name.substring(0, 3) + "_timeuuid";
            case "currenttimeuuid", "currenttimestamp", "currentdate", "currenttime" ->
                    "current_" + name.substring("current".length());
            default -> name.replace("blobas", "blob_as_").replace("asblob", "_as_blob");
        };
    }

    private static void randomUuid(ValueSlot[] none, ByteWriter out) {
        JavaValues.write(Types.UUID, UUID.randomUUID(), out);
    }

    private Overload token() {
        List<CqlType> parameters = new ArrayList<>();
        for (Column column : schema.partitionKey()) {
            parameters.add(column.type());
        }
        ByteWriter key = new ByteWriter();
        return new Overload.Scalar(
                partitioner.exactTokenType(),
                parameters,
                (arguments, slot) -> {
                    key.clear();
                    for (ValueSlot part : arguments) {
                        if (part.isNull()) {
                            return slot.setNull();
                        }
                        if (arguments.length == 1) {
                            part.writeTo(key);
                        } else {
                            ((CompositeType) schema.partitionKeyType())
                                    .writeComponent(
                                            part.bytes(), part.offset(), part.length(), key);
                        }
                    }
                    return slot.set(partitioner.exactToken(key.array(), 0, key.size()));
                });
    }

    private static Overload toJson(CqlType type) {
        return new Overload.Scalar(
                Types.TEXT,
                List.of(type),
                (arguments, slot) -> {
                    ValueSlot value = arguments[0];
                    if (value.isMissing(type)) {
                        slot.begin().writeUtf8("null");
                    } else {
                        type.writeJson(value.bytes(), value.offset(), value.length(), slot.begin());
                    }
                    return slot.end();
                });
    }

    private static Overload fromJson(CqlType type) {
        return Overload.strict(
                type,
                List.of(Types.TEXT),
                (arguments, out) -> {
                    ValueSlot json = arguments[0];
                    type.parseLiteral(
                            json.bytes(), json.offset(), json.length(), TextOptions.DEFAULT, out);
                });
    }

    private static @Nullable List<Overload> blobConversion(String name) {
        int as = name.indexOf("_as_");
        CqlType from = as < 0 ? null : Types.named(name.substring(0, as));
        CqlType to = as < 0 ? null : Types.named(name.substring(as + "_as_".length()));
        if (from == null || to == null || from.equals(Types.BLOB) == to.equals(Types.BLOB)) {
            return null;
        }
        return List.of(
                new Overload.Scalar(
                        to,
                        List.of(from),
                        (arguments, slot) -> {
                            ValueSlot value = arguments[0];
                            if (!value.isNull()) {
                                to.validate(value.bytes(), value.offset(), value.length());
                            }
                            return value;
                        }));
    }
}

package io.sstkit.conformance.query;

import io.sstkit.core.cqltype.CollectionType;
import io.sstkit.core.cqltype.CqlType;
import io.sstkit.core.cqltype.Types;
import io.sstkit.core.cqltype.UserType;
import io.sstkit.core.schema.Column;
import io.sstkit.core.schema.IndexDefinition;
import io.sstkit.core.schema.TableSchema;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Seeded SELECTs on one table. Most are nearly valid, so that they probe the edges of the rules.
 */
final class RandomQueries {
    private static final List<String> RANGES = List.of("<", "<=", ">", ">=");

    private final TableSchema schema;
    private final Samples samples;
    private final Random random;

    RandomQueries(TableSchema schema, Samples samples, Random random) {
        this.schema = schema;
        this.samples = samples;
        this.random = random;
    }

    /** A plain select list, with any WHERE, GROUP BY, ORDER BY and limits. */
    String withAnyClauses() {
        List<String> relations = new ArrayList<>();
        addKeyRelations(relations);
        addClusteringRelations(relations);
        while (chance(0.3)) {
            relations.add(relation(pick(schema.selectAllColumns())));
        }
        if (!schema.indexes().isEmpty() && chance(0.4)) {
            relations.add(relation(schema.column(pick(schema.indexes()).column())));
        }
        if (chance(0.2)) {
            Collections.shuffle(relations, random);
        }
        boolean grouped = chance(0.15);
        boolean ordered = chance(0.15);
        // With JSON, Cassandra sorts the rows of several keys by the wrong values.
        return (ordered ? "SELECT " : "SELECT JSON ")
                + selectList(grouped)
                + " FROM "
                + schema.cqlName()
                + (relations.isEmpty() ? "" : " WHERE " + String.join(" AND ", relations))
                + (grouped ? groupBy() : "")
                + (ordered ? orderBy() : "")
                + (chance(0.1) ? " PER PARTITION LIMIT " + (1 + random.nextInt(3)) : "")
                + (chance(0.2) ? " LIMIT " + random.nextInt(9) : "")
                + (chance(0.45) ? " ALLOW FILTERING" : "");
    }

    /** One expression, over all rows. */
    String withAnyExpression() {
        return "SELECT JSON " + expression(2) + " FROM " + schema.cqlName();
    }

    private String selectList(boolean grouped) {
        String key = names(schema.partitionKey());
        if (chance(grouped ? 0.8 : 0.1)) {
            return key
                    + ", count(*), "
                    + pick(List.of("min", "max", "count"))
                    + "("
                    + anyColumn()
                    + "), "
                    + anyColumn()
                    + " AS first";
        }
        if (chance(0.1)) {
            return "DISTINCT "
                    + (chance(0.8) ? key : anyColumn())
                    + (chance(0.4)
                            ? ", "
                                    + (schema.statics().isEmpty()
                                            ? anyColumn()
                                            : pick(schema.statics()))
                                    + " AS other"
                            : "");
        }
        return chance(0.8) ? "*" : anyColumn() + ", " + anyColumn() + " AS other";
    }

    private void addKeyRelations(List<String> relations) {
        double kind = random.nextDouble();
        if (kind < 0.65) {
            for (Column column : schema.partitionKey()) {
                if (chance(0.95)) {
                    relations.add(
                            chance(0.7)
                                    ? column + " = " + value(column)
                                    : chance(0.8) ? inList(column) : relation(column));
                }
            }
        }
        for (int i = 0; kind > 0.58 && kind < 0.75 && i < 2; i++) {
            String token =
                    chance(0.5)
                            ? "token" + tuple(schema.partitionKey())
                            : Long.toString(chance(0.1) ? Long.MIN_VALUE : random.nextLong());
            if (chance(0.7)) {
                relations.add(
                        "token("
                                + names(schema.partitionKey())
                                + ") "
                                + (chance(0.1) ? "=" : RANGES.get(2 * i + random.nextInt(2)))
                                + " "
                                + token);
            }
        }
    }

    private void addClusteringRelations(List<String> relations) {
        List<Column> clustering = schema.clustering();
        for (int i = 0; i < clustering.size() && chance(0.55); i++) {
            Column column = clustering.get(i);
            double kind = random.nextDouble();
            if (kind < 0.35) {
                relations.add(chance(0.6) ? column + " = " + value(column) : inList(column));
            } else if (kind < 0.5) {
                List<Column> columns = tupleFrom(i);
                relations.add(
                        "("
                                + names(columns)
                                + ") "
                                + (chance(0.5)
                                        ? "= " + tuple(columns)
                                        : "IN (" + tuple(columns) + ", " + tuple(columns) + ")"));
                i += columns.size() - 1;
            } else if (kind < 0.9) {
                for (int end = 0; end < 2; end++) {
                    List<Column> columns = tupleFrom(i);
                    String operator = " " + RANGES.get(2 * end + random.nextInt(2)) + " ";
                    if (chance(0.7)) {
                        relations.add(
                                chance(0.5)
                                        ? column + operator + value(column)
                                        : "(" + names(columns) + ")" + operator + tuple(columns));
                    }
                }
                i += chance(0.8) ? clustering.size() : 0;
            }
        }
    }

    private List<Column> tupleFrom(int first) {
        return schema.clustering()
                .subList(first, first + 1 + random.nextInt(schema.clustering().size() - first));
    }

    private String relation(Column column) {
        // Beside an SAI index, Cassandra finds no element in any frozen collection.
        boolean hasSai =
                schema.indexes().stream()
                        .anyMatch(index -> index.kind() == IndexDefinition.Kind.SAI);
        if (column.type() instanceof CollectionType collection
                && chance(column.isComplex() ? 0.95 : hasSai ? 0 : 0.5)) {
            List<CqlType> types = collection.subtypes();
            String key = samples.literal(types.get(0));
            String element = samples.literal(types.get(types.size() - 1));
            return column
                    + (chance(types.size() == 1 ? 0.9 : 0.34)
                            ? " CONTAINS " + element
                            : chance(0.5) ? " CONTAINS KEY " + key : "[" + key + "] = " + element);
        }
        return chance(0.15)
                ? inList(column)
                : column + " " + (chance(0.6) ? "=" : pick(RANGES)) + " " + value(column);
    }

    private String inList(Column column) {
        return column
                + " IN ("
                + Stream.generate(() -> value(column))
                        .limit(random.nextInt(5))
                        .collect(Collectors.joining(", "))
                + ")";
    }

    private String groupBy() {
        List<Column> key = new ArrayList<>(schema.partitionKey());
        key.addAll(schema.clustering());
        int last = random.nextInt(key.size());
        return " GROUP BY "
                + (chance(0.1)
                        ? anyColumn()
                        : names(key.subList(chance(0.7) ? 0 : random.nextInt(last + 1), last + 1)));
    }

    private String orderBy() {
        if (schema.clustering().isEmpty() || chance(0.1)) {
            return " ORDER BY " + anyColumn();
        }
        boolean reversed = chance(0.6);
        return " ORDER BY "
                + tupleFrom(chance(0.7) ? 0 : random.nextInt(schema.clustering().size())).stream()
                        .map(
                                column ->
                                        column
                                                + ((column.isDescending() != reversed)
                                                                == chance(0.95)
                                                        ? " DESC"
                                                        : " ASC"))
                        .collect(Collectors.joining(", "));
    }

    private String expression(int depth) {
        Column column = pick(schema.selectAllColumns());
        if (depth == 0 || (depth == 1 && chance(0.7))) {
            return chance(0.3) ? part(column) : column.cqlName();
        }
        String inner = expression(depth - 1);
        String scalar =
                pick(Types.SCALARS.subList(0, Types.SCALARS.indexOf(Types.EMPTY))).cqlName();
        String duration = pick(List.of("1d", "90m", "2mo", "1y3d", "7s", "P2D", "-1d", "5us"));
        return switch (random.nextInt(14)) {
            case 0, 1 ->
                    inner
                            + " "
                            + pick(List.of("+", "-", "*", "/", "%"))
                            + " "
                            + (chance(0.5)
                                    ? expression(depth - 1)
                                    : pick(
                                            List.of(
                                                    "3",
                                                    "-7",
                                                    "2.5",
                                                    "5000000000",
                                                    "'x'",
                                                    duration)));
            case 2, 3 -> "cast(" + inner + " AS " + (chance(0.3) ? "text" : scalar) + ")";
            case 4 -> pick(List.of("-", "abs", "round", "log", "log10", "")) + "(" + inner + ")";
            case 5 -> pick(List.of("min", "max", "sum", "avg", "count")) + "(" + inner + ")";
            case 6 ->
                    pick(List.of("writetime", "maxwritetime", "ttl"))
                            + "("
                            + (chance(0.4) ? part(column) : column)
                            + ")";
            case 7 ->
                    pick(
                                    List.of(
                                            "to_date",
                                            "toTimestamp",
                                            "to_unix_timestamp",
                                            "min_timeuuid",
                                            "maxTimeuuid"))
                            + "("
                            + inner
                            + ")";
            case 8 ->
                    "floor("
                            + inner
                            + ", "
                            + duration
                            + (chance(0.5) ? ", '1600-01-03'" : "")
                            + ")";
            case 9 ->
                    pick(
                                    List.of(
                                            "map_keys",
                                            "map_values",
                                            "collection_count",
                                            "collection_min",
                                            "collection_max",
                                            "collection_sum",
                                            "collection_avg"))
                            + "("
                            + inner
                            + ")";
            case 10 ->
                    pick(
                                    List.of(
                                            "blob_as_" + scalar,
                                            scalar + "AsBlob",
                                            "mask_default",
                                            "mask_hash",
                                            "mask_null",
                                            "token"))
                            + "("
                            + inner
                            + ")";
            case 11 ->
                    pick(
                            List.of(
                                    "[k, k]",
                                    "(" + column + ", " + inner + ")",
                                    "mask_inner(" + inner + ", 1, 1)",
                                    "(" + scalar + ") " + inner));
            case 12 -> "(" + column.type().freeze() + ") " + value(column) + " AS constant";
            default -> part(column);
        };
    }

    private String part(Column column) {
        if (column.type() instanceof UserType user) {
            return column + "." + pick(user.fieldNames());
        }
        if (!(column.type() instanceof CollectionType collection)) {
            return column.cqlName();
        }
        String key = samples.literal(collection.subtypes().get(0));
        return column
                + "["
                + pick(
                        List.of(
                                key,
                                key,
                                key + " ..",
                                ".. " + key,
                                key + " .. " + samples.literal(collection.subtypes().get(0))))
                + "]";
    }

    private String tuple(List<Column> columns) {
        return columns.stream().map(this::value).collect(Collectors.joining(", ", "(", ")"));
    }

    private String value(Column column) {
        return chance(0.01)
                ? pick(List.of("true", "'x'", "1", "0.5"))
                : samples.literal(column.type());
    }

    private String anyColumn() {
        return pick(schema.selectAllColumns()).cqlName();
    }

    private static String names(List<Column> columns) {
        return Column.names(columns);
    }

    private boolean chance(double probability) {
        return random.nextDouble() < probability;
    }

    private <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}

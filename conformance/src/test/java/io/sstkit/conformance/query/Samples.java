package io.sstkit.conformance.query;

import io.sstkit.core.cqltype.CqlType;
import io.sstkit.core.cqltype.UserType;
import io.sstkit.core.schema.Column;
import io.sstkit.core.schema.TableSchema;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** CQL literals, few enough for each type that queries hit rows. */
final class Samples {
    private final Random random;

    Samples(Random random) {
        this.random = random;
    }

    String literal(CqlType type) {
        return switch (type.kind()) {
            case TEXT -> pick("'a'", "'A'", "'東京'");
            case ASCII -> pick("'abcd'", "'x'", "''");
            case INT, COUNTER -> pick("-2", "1", "3");
            case TINYINT -> pick("-128", "7", "127");
            case SMALLINT -> pick("-300", "2", "32767");
            case BIGINT -> pick("-5", "1700000000123", "9223372036854775807");
            case VARINT -> pick("-1", "12", "123456789012345678901234567890");
            case DECIMAL -> pick("1.50", "-0.003", "12E+3");
            case FLOAT -> pick("0.1", "-2.5", "1234.567");
            case DOUBLE -> pick("0.1", "-0.0", "3.3e9", "7");
            case BOOLEAN -> pick("true", "false");
            case BLOB -> pick("0x", "0x00000007", "0xcafebabecafebabe");
            case TIMESTAMP ->
                    pick(
                            "'2026-01-31 12:34:56.789+0000'",
                            "'1969-12-30T01:02Z'",
                            "1700000000000",
                            "'2024-2-29 1:2:3 UTC'");
            case DATE -> pick("'2026-01-31'", "'1969-12-31'", "2147483700");
            case TIME -> pick("'00:00:00'", "'13:14:15.123456789'", "5000");
            case TIMEUUID ->
                    pick(
                            "05b4c960-6056-11ee-b540-be1f1d3d6bbe",
                            "e41ae8ba-afb2-11d0-bb32-527840f98380");
            case UUID ->
                    pick(
                            "5887c6ea-3a13-43ba-81a2-7254201cd381",
                            "e41ae8ba-afb2-11d0-bb32-527840f98380");
            case INET -> pick("'10.0.0.1'", "'2001:db8::1'");
            case DURATION -> pick("1d", "3mo2h", "-5ms");
            case LIST -> several("[", () -> literal(type.subtypes().get(0)), "]");
            case SET -> several("{", () -> literal(type.subtypes().get(0)), "}");
            case MAP ->
                    Stream.generate(() -> literal(type.subtypes().get(0)))
                            .limit(2)
                            .distinct()
                            .map(key -> key + ": " + literal(type.subtypes().get(1)))
                            .collect(Collectors.joining(", ", "{", "}"));
            case TUPLE ->
                    type.subtypes().stream()
                            .map(this::literal)
                            .collect(Collectors.joining(", ", "(", ")"));
            case USER -> {
                UserType user = (UserType) type;
                yield IntStream.range(random.nextInt(2), user.fieldNames().size())
                        .mapToObj(
                                i ->
                                        user.fieldNames().get(i)
                                                + ": "
                                                + literal(user.fieldTypes().get(i)))
                        .collect(Collectors.joining(", ", "{", "}"));
            }
            default -> throw new IllegalArgumentException("no samples of " + type);
        };
    }

    /** A write of some columns, or now and then a deletion. */
    String change(TableSchema schema, long timestamp) {
        List<Column> key = schema.selectAllColumns().stream().filter(Column::isPrimaryKey).toList();
        int partitionColumns = schema.partitionKey().size();
        if (random.nextInt(12) == 0) {
            List<Column> prefix =
                    key.subList(0, Math.min(key.size(), partitionColumns + random.nextInt(12)));
            return "DELETE FROM "
                    + schema.cqlName()
                    + " USING TIMESTAMP "
                    + timestamp
                    + " WHERE "
                    + prefix.stream()
                            .map(column -> column + " = " + literal(column.type()))
                            .collect(Collectors.joining(" AND "));
        }
        List<Column> columns =
                schema.selectAllColumns().stream()
                        .filter(
                                column ->
                                        column.isPrimaryKey()
                                                || random.nextInt(column.isStatic() ? 9 : 3) < 2)
                        .toList();
        return "INSERT INTO "
                + schema.cqlName()
                + " ("
                + Column.names(columns)
                + ") VALUES ("
                + columns.stream()
                        .map(
                                column ->
                                        !column.isPrimaryKey() && random.nextInt(10) == 0
                                                ? "null"
                                                : literal(column.type()))
                        .collect(Collectors.joining(", "))
                + ") USING TIMESTAMP "
                + timestamp
                + (random.nextInt(3) == 0 ? " AND TTL 1000000" : "");
    }

    private String several(String open, Supplier<String> item, String close) {
        return Stream.generate(item)
                .limit(1 + random.nextInt(2))
                .collect(Collectors.joining(", ", open, close));
    }

    private String pick(String... choices) {
        return choices[random.nextInt(choices.length)];
    }
}

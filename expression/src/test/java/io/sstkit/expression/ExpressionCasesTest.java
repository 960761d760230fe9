package io.sstkit.expression;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.sstkit.core.cqltype.JavaValues;
import io.sstkit.core.cqltype.Spelling;
import io.sstkit.core.error.InvalidRequestException;
import io.sstkit.core.schema.Column;
import io.sstkit.core.schema.SchemaParser;
import io.sstkit.core.token.Partitioner;
import io.sstkit.expression.selector.Scope;
import io.sstkit.expression.value.RowValues;
import io.sstkit.expression.value.ValueSlot;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Runs the lines of {@code expressions.txt} on one record. */
class ExpressionCasesTest {
    private static final Scope SCOPE =
            new Scope(
                    SchemaParser.parse(
                            "CREATE TABLE t (k int, a int, b int, n int, absent int, at timestamp, day date, email text, scores map<text, int>, PRIMARY KEY (k, a, b))"),
                    Partitioner.MURMUR3,
                    Instant.EPOCH);
    private static final Map<String, Object> RECORD =
            Map.ofEntries(
                    Map.entry("k", 42),
                    Map.entry("a", 2),
                    Map.entry("b", 3),
                    Map.entry("n", 7),
                    Map.entry("at", Instant.parse("2026-03-25T10:15:30Z")),
                    Map.entry("email", "ada@example.org"),
                    Map.entry("scores", Map.of("x", 9)));

    static List<String> cases() throws IOException {
        return Files.readAllLines(
                        Path.of("src/test/resources/io/sstkit/expression/expressions.txt"))
                .stream()
                .filter(line -> !line.isBlank() && !line.startsWith("#"))
                .toList();
    }

    @ParameterizedTest
    @MethodSource("cases")
    void givesWhatTheLineSays(String line) {
        String[] sides = line.split(" +=> ");
        if (sides[1].startsWith("! ")) {
            assertThatThrownBy(() -> evaluate(sides[0]))
                    .isInstanceOf(InvalidRequestException.class)
                    .hasMessageContaining(sides[1].substring(2));
        } else {
            assertThat(evaluate(sides[0])).isEqualTo(sides[1]);
        }
    }

    @Test
    void anAssignmentTellsWhichColumnsItReads() {
        assertThat(bind("n = a + scores['x']").inputs())
                .extracting(Column::name)
                .containsExactly("a", "scores");
    }

    private static ColumnAssignment.Bound bind(String text) {
        ColumnAssignment assignment = ColumnAssignment.parse("set", text);
        return assignment.bind(SCOPE.column(assignment.column()), SCOPE);
    }

    private static String evaluate(String text) {
        String[] words = text.split(" ", 2);
        RowValues row = ExpressionCasesTest::read;
        if (words[0].equals("where")) {
            return String.valueOf(RowCondition.parse("where", words[1]).bind(SCOPE).test(row));
        }
        ColumnAssignment.Bound set = bind(words[1]);
        ValueSlot value = set.value().evaluate(row);
        return value.isNull()
                ? "null"
                : set.column()
                        .type()
                        .format(Spelling.LITERAL, value.bytes(), value.offset(), value.length());
    }

    private static ValueSlot read(Column column, ValueSlot into) {
        Object value = RECORD.get(column.name());
        if (value == null) {
            return into.setNull();
        }
        JavaValues.write(column.type(), value, into.begin());
        return into.end();
    }
}

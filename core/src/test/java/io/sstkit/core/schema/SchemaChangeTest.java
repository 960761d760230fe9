package io.sstkit.core.schema;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.sstkit.core.error.InvalidRequestException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SchemaChangeTest {
    private static final String STORED =
            """
            CREATE TYPE p (x int);
            CREATE TYPE u (a int, b text);
            CREATE TABLE t (k frozen<p>, c int, v int, l list<frozen<u>>, PRIMARY KEY (k, c))
                WITH CLUSTERING ORDER BY (c ASC);
            """;

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            textBlock =
                    """
                    v int,  | v int, w set<int>, s int STATIC,
                    b text  | b text, z int
                    (c ASC) | (c ASC) AND gc_grace_seconds = 5
                    (c ASC) | (c ASC); CREATE INDEX ON t (v)
                    """)
    void allowsAdditions(String before, String after) {
        TableSchema given = SchemaParser.parse(STORED.replace(before, after));
        assertThat(SchemaChange.between(SchemaParser.parse(STORED), given))
                .isEqualTo(new SchemaChange(given));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            textBlock =
                    """
                    TABLE t       | TABLE other      | it defines sstkit.other instead
                    v int,        | ''               | column v is missing
                    v int         | v bigint         | column v was int and is now bigint
                    v int         | v int STATIC     | column v is static in only one
                    list<frozen<u>> | frozen<list<u>> | column l was list<frozen<u>>
                    (k, c)        | (k, c, v)        | the clustering key was [c] and is now [c, v]
                    c ASC         | c DESC           | the order of column c is reversed
                    a int, b text | b text, a int    | a user type in column l
                    a int, b text | a int            | a user type in column l
                    x int         | x int, y int     | a user type in column k
                    (c ASC)       | (c ASC); ALTER TABLE t DROP v USING TIMESTAMP 1 | column v is missing
                    (c ASC)       | (c ASC); ALTER TABLE t DROP v USING TIMESTAMP 1; ALTER TABLE t ADD v int | column v has been dropped
                    """)
    void refusesAllElse(String before, String after, String reason) {
        TableSchema given = SchemaParser.parse(STORED.replace(before, after));
        assertThatThrownBy(() -> SchemaChange.between(SchemaParser.parse(STORED), given))
                .isInstanceOf(InvalidRequestException.class)
                .hasMessageContaining(reason);
    }

    @Test
    void remembersDropsThatTheGivenSchemaLeavesOut() {
        TableSchema stored = SchemaParser.parse(STORED + "ALTER TABLE t DROP v USING TIMESTAMP 9");
        TableSchema without = SchemaParser.parse(STORED.replace("v int,", ""));
        assertThat(SchemaChange.between(stored, without)).isEqualTo(new SchemaChange(stored));
        TableSchema addedAgain = SchemaChange.between(stored, SchemaParser.parse(STORED)).result();
        assertThat(addedAgain.column("v").droppedAt()).isEqualTo(9);
    }
}

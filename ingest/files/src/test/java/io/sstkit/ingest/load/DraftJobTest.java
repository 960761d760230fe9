package io.sstkit.ingest.load;

import static org.assertj.core.api.Assertions.assertThat;

import io.sstkit.core.PublicCases;
import io.sstkit.core.schema.SchemaParser;
import io.sstkit.ingest.FieldOptions;
import java.io.IOException;
import java.io.StringReader;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.OffsetDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.csv.CSVFormat;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DraftJobTest {
    /** How a public file is read: by the draft, by the load, and by the judge. */
    private record Dialect(InputOptions input, List<String> options, CSVFormat.Builder judge) {}

    @TempDir Path scratch;

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            textBlock =
                    """
                    int       | 1; -99999999; 0
                    bigint    | 1; 100000000; -9223372036854775808
                    varint    | 1; 9223372036854775808
                    double    | 1; 0.1; 1e-7; 0.30000000000000004; NaN; -Infinity
                    decimal   | 1; 9.50
                    decimal   | 0.12345678901234567890
                    decimal   | 0.5; 9007199254740993
                    decimal   | 1e999
                    text      | 9.50; NaN
                    text      | 10001; 00501
                    text      | +4722334455
                    text      | -0
                    text      | 1.; .5
                    boolean   | true; FALSE
                    text      | yes; no
                    text      | 1; true
                    date      | 2026-03-25; 25/03/2026
                    text      | 25/03/2026; 03/04/2026
                    text      | 2026-03-25; 20260326
                    text      | 2026-02-30
                    timestamp | 2026-03-25; 2026-03-25 10:15:30.123000+02:00
                    text      | 2026-03-25T10:15:30Z; 2026-03-25T10:15:30.1234Z
                    time      | 10:15:30.123456789
                    text      | 10:15
                    timeuuid  | 090f6644-b9cd-11f0-9a37-62bc60f3bc08
                    uuid      | 090f6644-b9cd-11f0-9a37-62bc60f3bc08; 79577345-9470-41e2-93d1-311b10a1f8ae
                    inet      | 10.0.0.1; 2001:db8::1
                    text      | 1.02.3.4
                    blob      | 0xcafe; 0x
                    text      | 0xCaFe
                    """)
    void theTypeIsTheNarrowestThatLosesNothing(String type, String values) throws IOException {
        List<String> each = List.of(values.split("; "));
        String rows =
                IntStream.range(0, each.size())
                        .mapToObj(i -> i + "," + each.get(i) + "\n")
                        .collect(Collectors.joining());
        Path file = Files.writeString(scratch.resolve("a.csv"), "k,v\n" + rows);
        String cql = new DraftJob("t").key("k").run(List.of(file)).cql();
        assertThat(cql).contains(" v " + type + ",");
        new Loads(scratch, cql).run(file).expect(0);
    }

    @Test
    void theLastRecordCountsWhateverTheThreads() throws IOException {
        int count = 150_000;
        StringBuilder json = new StringBuilder();
        for (int i = 0; i < count; i++) {
            json.append("{\"a\":")
                    .append(i % 10 == 0 ? i : 1)
                    .append(",\"n\":")
                    .append(i)
                    .append(",\"v\":1}\n");
        }
        json.append("{\"a\":0,\"n\":0,\"v\":0.5,\"late\":[true]}\n{\"n\":3000000000}\n");
        List<Path> file = List.of(Files.writeString(scratch.resolve("a.json"), json));
        DraftResult draft = new DraftJob("t").key("a, n").threads(3).run(file);
        assertThat(draft.cql())
                .contains("a int,\n    n bigint,\n    v double,\n    late list<boolean>,");
        assertThat(List.of(draft.records(), draft.duplicateKeys(), draft.missingKeys()))
                .containsExactly(count + 2L, 1L, 1L);
        assertThat(String.join("\n", draft.notes())).contains("\n  1: 135,000 records");
        assertThat(draft.warnings())
                .last()
                .asString()
                .contains("PRIMARY KEY ((a, bucket), n)", "--set 'bucket = n % 10'");
        assertThat(new DraftJob("t").key("a, n").threads(1).run(file)).isEqualTo(draft);
        assertThat(new DraftJob("t").run(file).candidates()).isEmpty();
    }

    /** Commons CSV is the judge. Public files are not part of this project, and may be absent. */
    @Test
    void everyPublicCsvFileLoadsWholeAndExportsTheSameValues() throws IOException {
        for (Path file : PublicCases.files("csv", ".csv")) {
            Dialect dialect = dialectOf(file.getFileName().toString());
            boolean hasHeader = !dialect.options.contains("--no-header");
            String cql = new DraftJob("t").input(dialect.input).run(List.of(file)).cql();
            Loads table = new Loads(scratch, cql);
            table.run(Stream.concat(Stream.of(file), dialect.options.stream()).toArray()).expect(0);
            String columns =
                    SchemaParser.declaredColumns("t", cql, null, null).stream()
                            .collect(Collectors.joining("\", \"", "\"", "\""));
            assertThat(values(table.export(columns, "csv"), CSVFormat.DEFAULT, 1))
                    .as("%s under %s", file, cql)
                    .containsExactlyInAnyOrderElementsOf(
                            values(
                                    Files.readString(file),
                                    dialect.judge.build(),
                                    hasHeader ? 1 : 0));
        }
    }

    private static Dialect dialectOf(String file) {
        InputOptions input = new InputOptions();
        CSVFormat.Builder judge = CSVFormat.DEFAULT.builder();
        return switch (file) {
            case "psql.csv", "counters.csv", "ip-by-country-unique.csv" ->
                    new Dialect(input.header(false), List.of("--no-header"), judge);
            case "complex.csv" ->
                    new Dialect(
                            input.fields(FieldOptions.DEFAULT.dialect("dsbulk")).header(false),
                            List.of("--dialect", "dsbulk", "--no-header"),
                            judge.setEscape('\\'));
            case "number.csv" ->
                    new Dialect(
                            input.fields(FieldOptions.DEFAULT.delimiter(";")).comment("#"),
                            List.of("--delimiter", ";", "--comment", "#"),
                            judge.setDelimiter(';').setCommentMarker('#'));
            case "multi-char-delimiter.csv" ->
                    new Dialect(
                            input.fields(FieldOptions.DEFAULT.delimiter("||")).trim(true),
                            List.of("--delimiter", "||", "--trim"),
                            judge.setDelimiter("||").setIgnoreSurroundingSpaces(true));
            default -> new Dialect(input, List.of(), judge);
        };
    }

    private static List<List<String>> values(String csv, CSVFormat format, int skipped)
            throws IOException {
        List<List<String>> rows = new ArrayList<>();
        format.parse(new StringReader(csv)).stream()
                .skip(skipped)
                .forEach(record -> rows.add(record.stream().map(DraftJobTest::canonical).toList()));
        return rows;
    }

    /** One spelling for each number and instant. A leading zero makes a code, and no number. */
    private static String canonical(String field) {
        String value = field.strip();
        if (value.matches("-?(0|[1-9]\\d*)(\\.\\d+)?")) {
            return new BigDecimal(value).stripTrailingZeros().toPlainString();
        }
        try {
            return OffsetDateTime.parse(value, DateTimeFormatter.ISO_DATE_TIME)
                    .toInstant()
                    .toString();
        } catch (DateTimeParseException noInstant) {
            return value.isEmpty() ? "" : field;
        }
    }
}

package io.sstkit.ingest.csv;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.sstkit.core.cqltype.TextOptions;
import io.sstkit.core.display.Printable;
import io.sstkit.core.schema.SchemaParser;
import io.sstkit.core.schema.TableSchema;
import io.sstkit.ingest.input.Lines;
import io.sstkit.ingest.mapping.FieldBinder;
import io.sstkit.ingest.mapping.Mapping;
import java.io.IOException;
import java.io.StringReader;
import java.io.UncheckedIOException;
import java.time.Clock;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Commons CSV judges the scanner, and the scanner judges the cutter. */
class CsvScannerTest {
    private static final String[] PIECES = {
        "a",
        "b",
        "é",
        "東",
        " ",
        ",",
        ",",
        ";",
        "|",
        "||",
        "\t",
        "\"",
        "\"",
        "\"\"",
        "\\",
        "\\\"",
        "#",
        "\n",
        "\n",
        "\r\n",
        "\r",
        "\001",
        "a,22,,333,4,5,6,7,8,9,,,,,,,,,,,,,,,,,,,,,",
        "plain text of some length"
    };

    static Stream<Dialect> dialects() {
        Dialect plain = Dialect.RFC_4180;
        return Stream.of(
                plain,
                plain.with(format -> format.setDelimiter(';').setCommentMarker('#')),
                plain.with(format -> format.setDelimiter('\t').setQuote(null)),
                plain.with(format -> format.setDelimiter("||")),
                plain.with(format -> format.setEscape('\\')),
                plain.with(format -> format.setIgnoreSurroundingSpaces(true)),
                Dialect.postgresText());
    }

    static Stream<Dialect> allDialects() {
        return Stream.concat(
                dialects(),
                Stream.of(
                        Dialect.backslashed(Dialect.Escapes.IN_QUOTES)
                                .with(format -> format.setCommentMarker('#'))));
    }

    @ParameterizedTest
    @MethodSource("dialects")
    void readsWhatCommonsCsvReads(Dialect dialect) {
        Random random = new Random(1);
        CsvDecoder decoder = decoder(dialect);
        int compared = 0;
        for (int round = 0; round < 6000; round++) {
            // Commons CSV miscounts a last field that no line break ends when
            // the delimiter is long.
            String text = randomText(random, 14) + "z\n";
            // The scanner has a quicker way for records that are far from the end.
            text += round % 2 == 0 ? "" : "z".repeat(random.nextInt(100)) + "z\n";
            List<List<String>> expected = byCommonsCsv(dialect, text);
            assertThat(scan(decoder, text)).as("%s", Printable.line(text)).isEqualTo(expected);
            compared += expected == null ? 0 : 1;
        }
        assertThat(compared).isGreaterThan(3000);
    }

    @ParameterizedTest
    @MethodSource("allDialects")
    void cutsOnlyWhereTheScannerEndsARecord(Dialect dialect) {
        Random random = new Random(2);
        CsvCutter cutter = new CsvCutter(dialect);
        int cuts = 0;
        for (int round = 0; round < 6000; round++) {
            byte[] text = randomText(random, round % 8 == 0 ? 1200 : 60).getBytes(UTF_8);
            int end = random.nextInt(text.length + 1);
            int target = random.nextInt(end + 1);
            int cut = cutter.cut(text, target, end);
            if (cut >= 0) {
                cuts++;
                List<String> inParts = records(dialect, text, 0, cut, 0);
                inParts.addAll(
                        records(dialect, text, cut, text.length, Lines.countBreaks(text, 0, cut)));
                assertThat(cut).isBetween(target, end);
                assertThat(inParts)
                        .as("%s cut at %d", Printable.line(new String(text, UTF_8)), cut)
                        .isEqualTo(records(dialect, text, 0, text.length, 0));
            }
        }
        assertThat(cuts).isGreaterThan(1000);
    }

    private static List<String> records(
            Dialect dialect, byte[] text, int start, int end, int firstLine) {
        List<String> records = new ArrayList<>();
        CsvScanner scanner = new CsvScanner(dialect);
        scanner.open(text, start, end);
        while (scanner.next()) {
            int line = firstLine + scanner.lineOf(scanner.recordStart());
            assertThat(line).isEqualTo(Lines.countBreaks(text, 0, scanner.recordStart()));
            records.add(scanner.recordStart() + "-" + scanner.recordEnd());
        }
        return records;
    }

    private static String randomText(Random random, int maxPieces) {
        StringBuilder text = new StringBuilder();
        for (int i = random.nextInt(maxPieces); i > 0; i--) {
            text.append(PIECES[random.nextInt(PIECES.length)]);
        }
        return text.toString();
    }

    private static CsvDecoder decoder(Dialect dialect) {
        TableSchema schema = SchemaParser.parse("CREATE TABLE t (k int PRIMARY KEY)");
        return new CsvDecoder(
                dialect,
                new FieldBinder(schema, Mapping.BY_NAME, TextOptions.DEFAULT, Clock.systemUTC()),
                List.of());
    }

    /** Null if the text is not valid. */
    private static List<List<String>> scan(CsvDecoder decoder, String text) {
        List<List<String>> records = new ArrayList<>();
        byte[] bytes = text.getBytes(UTF_8);
        decoder.scanner.open(bytes, 0, bytes.length);
        while (decoder.scanner.next()) {
            if (decoder.scanner.flaw() != null) {
                return null;
            }
            records.add(decoder.names());
        }
        return records;
    }

    private static List<List<String>> byCommonsCsv(Dialect dialect, String text) {
        try (CSVParser parser =
                dialect.format()
                        .builder()
                        .setIgnoreEmptyLines(true)
                        .get()
                        .parse(new StringReader(text))) {
            return parser.stream().map(CSVRecord::toList).toList();
        } catch (IOException | UncheckedIOException invalid) {
            return null;
        }
    }
}

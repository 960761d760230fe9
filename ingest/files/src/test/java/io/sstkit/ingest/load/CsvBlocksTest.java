package io.sstkit.ingest.load;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.contentOf;

import io.sstkit.writer.mutation.Tally;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * Blocks of records against the plain way, to which a null marker that never occurs forces a load.
 */
class CsvBlocksTest {
    private static final String TABLE =
            "CREATE TABLE t (k text, p int, at timestamp, u uuid, d double, v text, b blob,"
                    + " s set<text>, m map<text, int>, PRIMARY KEY ((k, p), at))";
    private static final String OTHER_TABLE =
            "CREATE TABLE other (v text PRIMARY KEY, p int, s set<text>)";
    private static final List<String> NAMES = List.of("v", "k", "p", "at", "u", "d", "b", "s", "m");
    private static final List<String> WORDS =
            List.of("a", "word", "東京", "é", "😀", " ", ",", "\"", "x", "#", "some longer words");

    /** As they stand in the file, so some break the record's syntax. */
    private static final List<String> ODDITIES =
            List.of(
                    "",
                    "\"\"",
                    " ",
                    "\" \"",
                    "0x",
                    "\"0x\"",
                    " 7",
                    "7 ",
                    "{}",
                    "5\" nail",
                    "\"a\"b",
                    "\"a\" ",
                    "\"two\nlines\"",
                    "a\tb",
                    "a,b",
                    "\n",
                    "\r",
                    "\001",
                    "#",
                    "\"\"\"\"",
                    "2026-01-01T00:00:00.0001Z");

    @TempDir Path scratch;

    @ParameterizedTest
    @CsvSource({
        "1, ',', false, 40, --threads 1",
        "2, ',', true, 300, --nulls unset",
        "3, ;, false, 300, --nulls delete",
        "4, '\t', true, 3000, --threads 2",
        "5, ',', false, 300, two tables"
    })
    void loadsWhatThePlainWayDoes(
            long seed, String delimiter, boolean crLf, int rarity, String more) {
        Random random = new Random(seed);
        StringBuilder csv = new StringBuilder();
        for (int line = 0; line < 2500; line++) {
            List<String> fields = line % 997 == 0 ? NAMES : record(random, delimiter, rarity);
            String text = String.join(delimiter, fields);
            // Blocks of ASCII go another way.
            csv.append(line < 1200 ? text : text.replaceAll("\\P{ASCII}", "z"))
                    .append(crLf ? "\r\n" : "\n");
        }
        List<String> options =
                new ArrayList<>(
                        List.of(
                                "--delimiter",
                                delimiter,
                                "--comment",
                                "#",
                                "--max-errors",
                                "2500",
                                "--now",
                                "2026-01-01T00:00:00Z"));
        options.addAll(
                more.equals("two tables")
                        ? List.of("--also-into", OTHER_TABLE, "--ignore-extra-fields")
                        : List.of(more.split(" ")));
        List<String> inBlocks = outcome(csv.toString(), options);
        options.addAll(List.of("--null-string", "|never"));
        List<String> plain = outcome(csv.toString(), options);

        for (int i = 0; i < plain.size(); i++) {
            assertThat(inBlocks.get(i)).isEqualTo(plain.get(i));
        }
        assertThat(inBlocks).hasSameSizeAs(plain);
    }

    private List<String> outcome(String csv, List<String> options) {
        Loads table = new Loads(scratch, TABLE);
        Loads.Outcome outcome = table.text(csv, options.toArray()).expect(3);
        LoadResult result = outcome.result();
        return Stream.of(
                        table.export("k, p, at, u, d, v, b, s, m, writetime(v)", "json"),
                        Loads.filesIn(table.out, "Digest").stream()
                                .map(CsvBlocksTest::read)
                                .toList(),
                        outcome.err().replace(table.folder.toString(), ""),
                        List.of(result.records(), result.blanks(), result.rows()),
                        Stream.of(Tally.Cause.values())
                                .map(result.details().tally()::tombstones)
                                .toList(),
                        read(Loads.filesIn(table.out, "rejects").get(0)))
                .flatMap(part -> part.toString().lines())
                .toList();
    }

    private static String read(Path file) {
        return contentOf(file.toFile(), UTF_8);
    }

    private static List<String> record(Random random, String delimiter, int rarity) {
        List<String> values =
                List.of(
                        words(random),
                        "k" + random.nextInt(20),
                        Integer.toString(random.nextInt(9) - 4),
                        "2026-03-25T10:15:%02d.5Z".formatted(random.nextInt(10)),
                        new UUID(random.nextLong(), random.nextLong()).toString(),
                        Double.toString(random.nextInt(9999) / 100.0),
                        "0x" + Long.toHexString(random.nextLong() | Long.MIN_VALUE),
                        "{'%s', '%s'}".formatted(words(random), words(random)),
                        "{'%s': %d}".formatted(words(random), random.nextInt()));
        List<String> fields = new ArrayList<>();
        for (String value : values) {
            boolean isQuoted =
                    value.contains(delimiter) || value.contains("\"") || random.nextInt(8) == 0;
            String field = isQuoted ? '"' + value.replace("\"", "\"\"") + '"' : value;
            fields.add(
                    random.nextInt(rarity) == 0
                            ? ODDITIES.get(random.nextInt(ODDITIES.size()))
                            : field);
        }
        return fields;
    }

    private static String words(Random random) {
        return random.ints(1 + random.nextInt(5), 0, WORDS.size())
                .mapToObj(WORDS::get)
                .collect(Collectors.joining());
    }
}

package io.sstkit.ingest.json;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import io.sstkit.core.bytes.ByteWriter;
import io.sstkit.core.error.MalformedValueException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Jackson judges the scanner, on random JSON of which half is then damaged. */
class JsonScannerTest {
    private static final List<String> INVALID = List.of("invalid");
    private static final String[] LITERALS =
            ("null true false 0 -0 7 -12 1234567890123456789012 0.5 -1.25000000001 1e5 1E+5 2.5e-10"
                            + " NaN Infinity -Infinity +Infinity +INF -INF")
                    .split(" ");
    private static final String[] CHARACTERS = {
        "a",
        "some plain words",
        "é",
        "東",
        "\\n",
        "\\\"",
        "\\\\",
        "\\/",
        "\\u00E9",
        "{",
        "]",
        ",",
        ":"
    };
    private static final String[] SPACES = {"", "", "", " ", "\n\t", "\r\n  "};
    private static final String DAMAGE = "{}[],:\"\\ \t\n\0\1\f'/*#-+.0019eEuxnN";

    private final Random random = new Random(20);
    private final JsonScanner scanner = new JsonScanner();

    @Test
    void readsAndRefusesWhatJacksonDoes() {
        int refused = 0;
        for (int round = 0; round < 40_000; round++) {
            StringBuilder json = new StringBuilder("[" + value(3) + "]");
            if (round % 2 == 1) {
                int at = random.nextInt(json.length());
                int other = random.nextInt(DAMAGE.length());
                json.replace(
                        at, at + random.nextInt(2), DAMAGE.substring(other, other + round % 4 / 2));
            }
            List<String> expected = byJackson(json.toString().getBytes(UTF_8));
            assertThat(byScanner(json.toString(), true)).as("%s", json).isEqualTo(expected);
            assertThat(byScanner(json.toString(), false).equals(INVALID))
                    .as("skipping %s", json)
                    .isEqualTo(expected.equals(INVALID));
            refused += expected.equals(INVALID) ? 1 : 0;
        }
        assertThat(refused).isBetween(5_000, 20_000);
    }

    @Test
    void nestsAsDeeplyAsJackson() {
        for (int depth : new int[] {JsonParsers.MAX_DEPTH, JsonParsers.MAX_DEPTH + 1, 100_000}) {
            String json = "[".repeat(depth) + "]".repeat(depth);
            assertThat(byScanner(json, true)).isEqualTo(byJackson(json.getBytes(UTF_8)));
        }
    }

    private String value(int depth) {
        String value =
                switch (random.nextInt(depth == 0 ? 2 : 4)) {
                    case 0 -> pick(LITERALS);
                    case 1 -> string();
                    case 2 -> "[" + some(Stream.generate(() -> value(depth - 1)), ",") + "]";
                    default -> "{" + some(Stream.generate(() -> member(depth - 1)), ",") + "}";
                };
        return pick(SPACES) + value + pick(SPACES);
    }

    private String member(int depth) {
        return pick(SPACES) + string() + pick(SPACES) + ":" + value(depth);
    }

    private String string() {
        return '"' + some(Stream.generate(() -> pick(CHARACTERS)), "") + '"';
    }

    private String some(Stream<String> items, String separator) {
        return items.limit(random.nextInt(4)).collect(Collectors.joining(separator));
    }

    private String pick(String[] choices) {
        return choices[random.nextInt(choices.length)];
    }

    private static List<String> byJackson(byte[] json) {
        List<String> tokens = new ArrayList<>();
        try (JsonParser parser = JsonParsers.open(json, 0, json.length)) {
            do {
                JsonToken token = parser.nextToken();
                tokens.add(token + " " + parser.getText());
            } while (!parser.getParsingContext().inRoot());
            return parser.nextToken() == null ? tokens : INVALID;
        } catch (IOException e) {
            return INVALID;
        }
    }

    /** The JSON stands between other bytes, which the scanner must not take for its own. */
    private List<String> byScanner(String json, boolean walks) {
        byte[] text = ("1" + json + "]\"1234567890\"]").getBytes(UTF_8);
        scanner.reset(text, 1, 1 + json.getBytes(UTF_8).length);
        List<String> tokens = new ArrayList<>();
        try {
            if (walks) {
                walk(tokens);
            } else {
                scanner.skipChildren(scanner.nextValue());
            }
            scanner.requireEnd();
            return tokens;
        } catch (MalformedValueException e) {
            return INVALID;
        }
    }

    private void walk(List<String> tokens) {
        JsonToken token = scanner.nextValue();
        String text = new String(scanner.token(), UTF_8);
        if (token == JsonToken.VALUE_STRING) {
            ByteWriter content = scanner.unescape();
            assertThat(scanner.hasEscapes()).isEqualTo(text.contains("\\"));
            text = new String(content.array(), 0, content.size(), UTF_8);
        }
        tokens.add(token + " " + text);
        if (token == JsonToken.START_ARRAY) {
            while (scanner.hasNextBefore(']')) {
                walk(tokens);
            }
            tokens.add("END_ARRAY ]");
        } else if (token == JsonToken.START_OBJECT) {
            while (scanner.hasNextBefore('}')) {
                tokens.add("FIELD_NAME " + scanner.nextName());
                walk(tokens);
            }
            tokens.add("END_OBJECT }");
        }
    }
}

package io.sstkit.core.display;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.sstkit.core.bytes.ByteWriter;
import io.sstkit.core.error.MalformedValueException;
import io.sstkit.core.text.Quotes;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

/** The scan of bytes, wherever its words begin and end. */
class PrintableTest {
    private static final List<String> PIECES =
            List.of("a", "plain text", "é", "東", "£", "€", "😀", "\u009b", "\u202e");

    private final Random random = new Random(1);

    @Test
    void escapesWhatTheStringFormDoes() {
        for (int i = 0; i < 20_000; i++) {
            String before = randomText();
            String text = randomText();
            ByteWriter out = new ByteWriter(0);
            out.writeUtf8(before);
            int start = out.size();
            out.writeUtf8(text);

            Printable.escapeInJson(out, start);

            assertThat(out).hasToString(before + Printable.json(text));
        }
    }

    @Test
    void writesAStringAsQuotingAndThenEscapingWould() {
        for (int i = 0; i < 20_000; i++) {
            String odd = List.of("", "", "", "\"", "\\", "\n").get(random.nextInt(6));
            ByteWriter source = new ByteWriter(0);
            source.writeUtf8(randomText());
            int start = source.size();
            source.writeUtf8(randomText() + odd + randomText());
            int length = source.size() - start;
            source.writeUtf8(odd + randomText());
            ByteWriter expected = new ByteWriter(0);
            Quotes.writeJsonString(source.array(), start, length, expected);
            ByteWriter out = new ByteWriter(0);

            Printable.writeJsonString(source.toByteArray(), start, length, out);

            assertThat(out).hasToString(Printable.json(expected.toString()));
        }
    }

    @Test
    void refusesAStrayByteAnywhere() {
        for (int i = 0; i < 2_000; i++) {
            ByteWriter out = new ByteWriter(0);
            out.writeUtf8(randomText());
            out.writeByte(0x80 + random.nextInt(0x80));
            out.writeUtf8(randomText());

            assertThatThrownBy(
                            () ->
                                    Printable.writeJsonString(
                                            out.reserve(8), 0, out.size(), new ByteWriter()))
                    .isInstanceOf(MalformedValueException.class);
            assertThatThrownBy(() -> Printable.escapeInJson(out, 0))
                    .isInstanceOf(MalformedValueException.class);
        }
    }

    private String randomText() {
        StringBuilder text = new StringBuilder();
        for (int left = random.nextInt(8); left > 0; left--) {
            text.append(PIECES.get(random.nextInt(PIECES.size())));
        }
        return text.toString();
    }
}

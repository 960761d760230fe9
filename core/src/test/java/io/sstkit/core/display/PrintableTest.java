package io.sstkit.core.display;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.sstkit.core.bytes.ByteWriter;
import io.sstkit.core.error.MalformedValueException;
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
    void refusesAStrayByteAnywhere() {
        for (int i = 0; i < 2_000; i++) {
            ByteWriter out = new ByteWriter(0);
            out.writeUtf8(randomText());
            out.writeByte(0x80 + random.nextInt(0x80));
            out.writeUtf8(randomText());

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

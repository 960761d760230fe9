package io.sstkit.core.text;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.core.io.JsonStringEncoder;
import com.fasterxml.jackson.core.io.NumberOutput;
import io.sstkit.core.bytes.ByteWriter;
import io.sstkit.core.error.MalformedValueException;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.Locale;
import java.util.Random;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;

/** The shortcuts, against the general code that they stand in for. */
class PlainSpellingsTest {
    private static final int ROUNDS = 50_000;

    private final Random random = new Random(1);

    @Test
    void decimalsParseAndPrintAsTheLibrariesDo() {
        NumberSpellings numbers = new NumberSpellings(null);
        for (int i = 0; i < ROUNDS; i++) {
            String text =
                    BigDecimal.valueOf(random.nextLong() >> random.nextInt(64), random.nextInt(14))
                            .toPlainString();
            byte[] bytes = Utf8.encode(text);
            double wide = Double.parseDouble(text);
            float narrow = Float.parseFloat(text);
            assertThat(numbers.parseDouble(bytes, 0, bytes.length)).isEqualTo(wide);
            assertThat(numbers.parseFloat(bytes, 0, bytes.length)).isEqualTo(narrow);
            assertThat(written(out -> Numbers.writeDouble(wide, out)))
                    .isEqualTo(NumberOutput.toString(wide, true));
            assertThat(written(out -> Numbers.writeFloat(narrow, out)))
                    .isEqualTo(NumberOutput.toString(narrow, true));
        }
    }

    /** A number at the very end of its array is read byte by byte, and any other as a word. */
    @Test
    void shortNumbersAreReadAlikeWhateverFollowsThem() {
        NumberSpellings numbers = new NumberSpellings(null);
        for (int i = 0; i < ROUNDS; i++) {
            byte[] text = spoilt(Long.toString(random.nextLong() >> random.nextInt(30, 64)));
            if (random.nextBoolean()) {
                text[random.nextInt(text.length)] = '.';
            }
            byte[] padded = new byte[text.length + Long.BYTES];
            random.nextBytes(padded);
            System.arraycopy(text, 0, padded, 0, text.length);
            String shown = new String(text, StandardCharsets.ISO_8859_1);
            assertThat(Numbers.readPlainInteger(padded, 0, text.length))
                    .as(shown)
                    .isEqualTo(
                            shown.matches("-?[0-9]+") ? Long.parseLong(shown) : Numbers.NOT_PLAIN);
            long plain = numbers.readPlainDecimal(padded, 0, text.length);
            assertThat(plain).as(shown).isEqualTo(numbers.readPlainDecimal(text, 0, text.length));
            assertThat(plain != Numbers.NOT_PLAIN)
                    .as(shown)
                    .isEqualTo(shown.matches("-?([0-9]+[.]?[0-9]*|[.][0-9]+)"));
        }
    }

    @Test
    void hexIsReadAsTheLibraryDoes() {
        for (int i = 0; i < ROUNDS; i++) {
            byte[] bytes = new byte[1 + random.nextInt(12)];
            random.nextBytes(bytes);
            byte[] text =
                    spoilt(
                            (i % 2 == 0 ? HexFormat.of() : HexFormat.of().withUpperCase())
                                    .formatHex(bytes));
            String shown = new String(text, StandardCharsets.ISO_8859_1);
            ByteWriter out = new ByteWriter(1);
            boolean isHex = shown.chars().allMatch(HexFormat::isHexDigit);
            assertThat(Hex.read(text, 0, text.length, out)).as(shown).isEqualTo(isHex);
            if (isHex) {
                assertThat(out.toByteArray()).isEqualTo(HexFormat.of().parseHex(shown));
            }
        }
    }

    @Test
    void aSpoiltTimestampIsRefusedOrReadAsJavaTimeDoes() {
        for (int i = 0; i < ROUNDS; i++) {
            byte[] text = spoilt(Instant.ofEpochSecond(random.nextInt()).toString());
            String shown = new String(text, StandardCharsets.ISO_8859_1);
            long millis = IsoTimes.readTimestamp(text, 0, text.length, null, new ByteWriter());
            if (millis != Numbers.NOT_PLAIN) {
                assertThat(millis).isEqualTo(Instant.parse(shown.replace(' ', 'T')).toEpochMilli());
            }
        }
    }

    /** Half the time, with any byte in place of one. */
    private byte[] spoilt(String ascii) {
        byte[] text = Utf8.encode(ascii);
        if (random.nextBoolean()) {
            text[random.nextInt(text.length)] = (byte) random.nextInt();
        }
        return text;
    }

    @Test
    void integersAndDatesOfAnySizePrintAsTheLibraryDoes() {
        for (int i = 0; i < ROUNDS; i++) {
            long value = random.nextLong() >> random.nextInt(64);
            assertThat(written(out -> Numbers.writeLong(value, out)))
                    .isEqualTo(Long.toString(value));
            long day = value % 4_000_000;
            assertThat(written(out -> IsoTimes.writeDate(day, out)))
                    .isEqualTo(LocalDate.ofEpochDay(day).toString());
        }
    }

    @Test
    void floatsOfAnyBitsPrintAsTheLibraryDoes() {
        for (int i = 0; i < ROUNDS; i++) {
            float power = Math.scalb(1f, i % 40 - 13);
            for (float value :
                    new float[] {power, Math.nextDown(power), -power * (1 + random.nextFloat())}) {
                assertThat(written(out -> Numbers.writeFloat(value, out)))
                        .isEqualTo(NumberOutput.toString(value, true));
            }
        }
    }

    @Test
    void timestampsParseAndPrintAsJavaTimeDoes() {
        DateTimeFormatter format =
                DateTimeFormatter.ofPattern("uuuu-MM-dd'T'HH:mm:ss.SSSXXX", Locale.ROOT);
        for (int i = 0; i < ROUNDS; i++) {
            long millis = random.nextLong(-62_000_000_000_000L, 253_000_000_000_000L);
            Instant instant = Instant.ofEpochMilli(millis);
            byte[] text =
                    Utf8.encode(
                            format.format(
                                    instant.atOffset(
                                            ZoneOffset.ofTotalSeconds(
                                                    900 * random.nextInt(-48, 49)))));
            assertThat(IsoTimes.readTimestamp(text, 0, text.length, null, new ByteWriter()))
                    .isEqualTo(millis);
            assertThat(written(out -> IsoTimes.writeTimestamp(millis, 'T', out)))
                    .isEqualTo(format.format(instant.atOffset(ZoneOffset.UTC)));
        }
    }

    @Test
    void utf8IsValidExactlyWhenItSurvivesDecoding() {
        byte[] edges = HexFormat.of().parseHex("417f808f909fa0bfc0c1c2dfe0e1edeeeff0f1f4f5f8ff");
        for (int i = 0; i < ROUNDS; i++) {
            byte[] bytes = new byte[1 + random.nextInt(4)];
            for (int j = 0; j < bytes.length; j++) {
                bytes[j] = edges[random.nextInt(j == 0 ? edges.length : 9)];
            }
            // Text is read a word at a time where its array goes on, and else byte by byte.
            ByteWriter padded = new ByteWriter(0);
            padded.writeUtf8("é".repeat(random.nextInt(6)));
            padded.write(bytes);
            int length = padded.size();
            for (int more = random.nextInt(12); more > 0; more--) {
                padded.writeByte(edges[random.nextInt(edges.length)]);
            }
            boolean valid = true;
            try {
                Utf8.validate(padded.toByteArray(), 0, length);
            } catch (MalformedValueException e) {
                valid = false;
            }
            assertThat(valid)
                    .as(HexFormat.of().formatHex(bytes))
                    .isEqualTo(
                            Arrays.equals(
                                    bytes, Utf8.encode(new String(bytes, StandardCharsets.UTF_8))));
        }
    }

    @Test
    void textOfAnyLengthIsEncodedAsTheLibraryDoes() {
        for (int c = 0; c <= Character.MIN_SUPPLEMENTARY_CODE_POINT + 1; c++) {
            String text = "é".repeat(c % 300) + Character.toString(c) + "!";
            ByteWriter out = new ByteWriter(1);
            out.writeByte('>');
            if (Character.getType(c) == Character.SURROGATE) {
                assertThatThrownBy(() -> Utf8.write(text, out))
                        .hasMessageEndingWith("surrogate pair at position " + (c % 300 + 1));
                assertThat(out).hasToString(">");
            } else {
                Utf8.write(text, out);
                assertThat(out.toByteArray())
                        .isEqualTo((">" + text).getBytes(StandardCharsets.UTF_8));
            }
        }
    }

    @Test
    void everyCharacterIsEscapedAsJacksonDoesAtEveryPosition() {
        for (char c = 0; c < 0x180; c++) {
            for (int before = 0; before < 18; before++) {
                String text = "!".repeat(before) + c + "#]é ";
                byte[] bytes = Utf8.encode(text);
                assertThat(written(out -> Quotes.escapeJson(bytes, 0, bytes.length, out)))
                        .isEqualTo(new String(JsonStringEncoder.getInstance().quoteAsString(text)));
            }
        }
    }

    private static String written(Consumer<ByteWriter> writer) {
        ByteWriter out = new ByteWriter(1);
        writer.accept(out);
        return out.toString();
    }
}

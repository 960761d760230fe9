package io.sstkit.core.cqltype;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.sstkit.core.bytes.ByteWriter;
import io.sstkit.core.error.MalformedValueException;
import io.sstkit.core.type.CqlDuration;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.time.LocalDate;
import java.time.Period;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.Date;
import java.util.List;
import java.util.Random;
import java.util.UUID;
import org.junit.jupiter.api.Test;

class JavaValuesTest {
    @Test
    void numbersConvertWhenTheyFit() {
        assertThat(through(Types.TINYINT, 127L)).isEqualTo((byte) 127);
        assertThat(through(Types.BIGINT, 0x1p62)).isEqualTo(1L << 62);
        assertThat(through(Types.INT, new BigDecimal("1.000"))).isEqualTo(1);
        assertThat(through(Types.DECIMAL, 0.1f)).isEqualTo(new BigDecimal("0.1"));
        assertThat(through(Types.FLOAT, -0.0)).isEqualTo(-0.0f);
        assertThat(through(Types.FLOAT, Double.NaN)).isEqualTo(Float.NaN);
        assertThat(through(Types.VARINT, 7)).isEqualTo(BigInteger.valueOf(7));
    }

    @Test
    void valuesThatNeedNoConvertingAreWrittenAsTheSinkWouldWriteThem() {
        RandomValues values = new RandomValues(1);
        for (int i = 0; i < 5_000; i++) {
            CqlType type = values.columnType(i % 3);
            Object value = values.object(type);
            ByteWriter bySink = new ByteWriter();
            JavaValues.put(value, ValueSink.forPrograms().open(type, TextOptions.DEFAULT, bySink));
            assertThat(JavaValues.toBytes(type, value))
                    .as("%s", type)
                    .isEqualTo(bySink.toByteArray());
        }
    }

    @Test
    void whatDoesNotFitIsRefused() {
        refused(Types.TINYINT, 128);
        refused(Types.INT, 1.5);
        refused(Types.BIGINT, 0x1p63);
        refused(Types.FLOAT, 1e39);
        refused(Types.DECIMAL, Double.NaN);
        refused(Types.TEXT, "half \ud83d");
        refused(Types.TEXT, 5);
        refused(Types.TIMESTAMP, 1615459001L);
        refused(Types.TIMESTAMP, Instant.MAX);
        refused(Types.DATE, LocalDate.MAX);
        refused(Types.TIMEUUID, new UUID(0x4000, 0));
        refused(new ListType(Types.INT, true), Arrays.asList(1, null));
        refused(new VectorType(Types.FLOAT, 2), new float[3]);
    }

    @Test
    void otherClassesAreTakenToo() {
        Instant instant = Instant.parse("2026-03-25T09:00:00Z");
        assertThat(through(Types.TIMESTAMP, Date.from(instant))).isEqualTo(instant);
        assertThat(through(Types.TIMESTAMP, instant.atZone(ZoneId.of("Asia/Seoul"))))
                .isEqualTo(instant);
        assertThat(through(Types.DURATION, Period.of(1, 2, 3)))
                .isEqualTo(new CqlDuration(14, 3, 0));
        assertThat(through(new VectorType(Types.FLOAT, 2), new float[] {1, 2}))
                .isEqualTo(List.of(1f, 2f));
        assertThat(through(new SetType(Types.INT, true), new int[] {2, 1, 2}))
                .hasToString("[1, 2]");
    }

    @Test
    void aBufferIsReadFromItsPositionAndLeftAlone() {
        ByteBuffer buffer = ByteBuffer.wrap(new byte[] {1, 2, 3}).position(1).asReadOnlyBuffer();
        assertThat(JavaValues.toBytes(Types.BLOB, buffer)).containsExactly(2, 3);
        assertThat(buffer.position()).isEqualTo(1);
    }

    @Test
    void aRefusalAdvisesNoOptionOfTheCommandLine() {
        for (Object value : List.of(1615459001L, "03/04/2026", "soon", "2026-01-25 10:15 CST")) {
            assertThatThrownBy(() -> JavaValues.toBytes(Types.TIMESTAMP, value))
                    .hasMessageContaining("found '" + value + "': ")
                    .hasMessageNotContaining("--");
        }
    }

    private static Object through(CqlType type, Object value) {
        byte[] bytes = JavaValues.toBytes(type, value);
        return JavaValues.read(type, bytes, 0, bytes.length);
    }

    private static void refused(CqlType type, Object value) {
        assertThatThrownBy(() -> JavaValues.toBytes(type, value))
                .as("%s as %s", value, type)
                .isInstanceOf(MalformedValueException.class);
    }

    @Test
    void decimalsOfAnyScaleAndLengthCompareAsBigDecimalsDo() {
        Random numbers = new Random(1);
        for (int i = 0; i < 20_000; i++) {
            BigDecimal a =
                    BigDecimal.valueOf(
                            numbers.nextLong() >> numbers.nextInt(64), numbers.nextInt(10));
            BigDecimal b = a.setScale(numbers.nextInt(10), RoundingMode.HALF_UP);
            byte[] x = JavaValues.toBytes(Types.DECIMAL, a);
            byte[] y = JavaValues.toBytes(Types.DECIMAL, b);
            assertThat(Integer.signum(Types.DECIMAL.compare(x, 0, x.length, y, 0, y.length)))
                    .isEqualTo(a.compareTo(b));
        }
    }
}

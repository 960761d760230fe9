package io.sstkit.format.row;

import static org.assertj.core.api.Assertions.assertThat;

import io.sstkit.core.bytes.ByteReader;
import io.sstkit.core.bytes.ByteWriter;
import io.sstkit.core.error.MalformedValueException;
import io.sstkit.core.row.Cell;
import io.sstkit.core.row.ClusteringOrder;
import io.sstkit.core.row.Row;
import io.sstkit.core.row.StoredRun;
import io.sstkit.core.row.Times;
import io.sstkit.core.schema.Column;
import io.sstkit.core.schema.SchemaParser;
import io.sstkit.core.schema.TableSchema;
import io.sstkit.format.sstable.WriteSpec;
import io.sstkit.format.version.Version;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.Random;
import org.junit.jupiter.api.Test;

/** The plain decoder is the judge of every row, whether sound or damaged. */
class RowPackerTest {
    private static final TableSchema SCHEMA =
            SchemaParser.parse(
                    "CREATE TABLE k.t (k int, c int, d text, a bigint, b text, l list<int>,"
                            + " m map<text, text>, s set<text>, PRIMARY KEY (k, c, d))");

    private final Random random = new Random(20);
    private final byte[] noise = new byte[20_000];

    RowPackerTest() {
        random.nextBytes(noise);
    }

    @Test
    void aPackedRowIsWrittenAsADecodedOneIs() {
        int packed = 0;
        for (int round = 0; round < 3_000; round++) {
            RowLayout source = layout();
            RowLayout target = layout();
            byte[] stored = encode(insert(), source);
            Row row = decode(stored, new RowDecoder(source).packing());
            packed += row.isPacked() ? 1 : 0;
            byte[] expected = encode(decode(stored, new RowDecoder(source)), target);

            assertThat(encode(row, target)).isEqualTo(expected);
            assertThat(encode(row.copy(), target)).isEqualTo(expected);
        }
        assertThat(packed).isBetween(1_500, 2_900);
    }

    @Test
    void damageIsJudgedAsTheDecoderJudgesIt() {
        for (int round = 0; round < 20_000; round++) {
            RowLayout layout = layout();
            byte[] stored = encode(insert(), layout);
            stored[random.nextInt(Math.min(stored.length, 120))] ^= (byte) (1 << random.nextInt(8));

            assertThat(outcome(stored, new RowDecoder(layout).packing()))
                    .isEqualTo(outcome(stored, new RowDecoder(layout)));
        }
    }

    @Test
    void aRunTakesOnlyWhatWouldBeWrittenAlikeRowByRow() {
        ClusteringOrder order = new ClusteringOrder(SCHEMA);
        int taken = 0;
        for (int round = 0; round < 10_000; round++) {
            RowLayout source = layout();
            RowLayout target = layout();
            RowDecoder decoder = new RowDecoder(source).packing();
            Row last = decode(encode(insert(), source), decoder);
            if (!last.isPacked()) {
                continue;
            }
            byte[] stored = encode(insert(), source);
            stored[random.nextInt(Math.min(stored.length, 60))] ^= (byte) (1 << random.nextInt(16));
            ByteReader in =
                    new ByteReader(Arrays.copyOf(stored, stored.length + 36), 0, stored.length);
            StoredRun run = new StoredRun(in).reset();
            long now = second();
            run.endIfExpiredAt(now);
            ByteWriter out = new ByteWriter(0);
            out.write(new byte[300]);

            new RunCopier(target, order, (times, values, columns) -> {})
                    .copy(run, last, 0, out, 301);

            if (in.position() > 0) {
                taken++;
                Row row = decode(stored, new RowDecoder(source).packing());
                assertThat(order.compare(last.clustering(), row.clustering())).isNegative();
                assertThat(row.isPackedAndLive(now)).isTrue();
                assertThat(Arrays.copyOfRange(out.array(), 300, out.size()))
                        .isEqualTo(encode(row, target));
            }
        }
        assertThat(taken).isGreaterThan(500);
    }

    private static String outcome(byte[] stored, RowDecoder decoder) {
        try {
            Row row = decode(stored, decoder);
            StringBuilder text = new StringBuilder().append(row.liveness().expiry());
            for (int i = 0; i < row.cellCount(); i++) {
                Cell cell = row.cell(i);
                int[] bytes = {cell.pathLength(), cell.valueLength(), cell.ttl()};
                text.append(cell.column()).append(cell.timestamp()).append(cell.localTime());
                text.append(Arrays.toString(bytes));
                text.append(
                        HexFormat.of()
                                .formatHex(
                                        cell.bytes(),
                                        cell.valueOffset(),
                                        cell.valueOffset() + Math.min(8, cell.valueLength())));
            }
            return text.toString();
        } catch (MalformedValueException e) {
            return e.getMessage();
        }
    }

    /**
     * What an INSERT leaves; now and then with a time that differs, so that it cannot be packed.
     */
    private Row insert() {
        Row row = new Row();
        row.clustering().add(random.nextInt(100), 4);
        row.clustering().add(random.nextInt(100), length());
        row.clustering().pointInto(noise);
        long timestamp = anyLong();
        int ttl = random.nextBoolean() ? Times.NO_TTL : 1 + random.nextInt(100_000);
        long expiry = ttl == Times.NO_TTL ? Times.NEVER : second();
        long deletedAt = random.nextBoolean() ? second() : Times.NEVER;
        row.liveness().set(timestamp, ttl, expiry);
        for (Column column : SCHEMA.regulars()) {
            if (random.nextInt(6) == 0) {
                continue;
            }
            if (column.isComplex() && deletedAt != Times.NEVER && random.nextInt(40) > 0) {
                row.addCell(column).delete(timestamp - 1, deletedAt + seldom());
            }
            for (int left = column.isComplex() ? random.nextInt(4) : 1; left > 0; left--) {
                Cell cell = row.addCell(column).setTimes(timestamp + seldom(), ttl, expiry);
                cell.setValue(
                        noise, 7, column.name().equals("a") ? 8 * random.nextInt(2) : length());
                if (column.isComplex()) {
                    cell.setPath(noise, random.nextInt(100), length());
                }
            }
        }
        return row;
    }

    private int seldom() {
        return random.nextInt(60) == 0 ? 1 : 0;
    }

    private int length() {
        return random.nextInt(random.nextInt(10) > 0 ? 20 : random.nextInt(20) > 0 ? 300 : 19_000);
    }

    private long anyLong() {
        return random.nextLong() >> (2 + random.nextInt(62));
    }

    private long second() {
        return 1_700_000_000 + (random.nextInt(1 << 28) >> random.nextInt(28));
    }

    private RowLayout layout() {
        return new RowLayout(
                SCHEMA,
                WriteSpec.header(SCHEMA, column -> true, anyLong(), second(), random.nextInt(300)),
                random.nextBoolean() ? Version.NB : Version.OA);
    }

    private static byte[] encode(Row row, RowLayout layout) {
        ByteWriter out = new ByteWriter(0);
        new RowEncoder(layout).writeItem(row, 300, out);
        return out.toByteArray();
    }

    private static Row decode(byte[] stored, RowDecoder decoder) {
        Row row = new Row();
        decoder.readItem(
                new ByteReader(Arrays.copyOf(stored, stored.length + 36), 0, stored.length), row);
        return row;
    }
}

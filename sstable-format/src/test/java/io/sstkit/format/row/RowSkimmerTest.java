package io.sstkit.format.row;

import static org.assertj.core.api.Assertions.assertThat;

import io.sstkit.core.bytes.ByteReader;
import io.sstkit.core.bytes.ByteWriter;
import io.sstkit.core.model.FactCursor;
import io.sstkit.core.model.Model;
import io.sstkit.core.model.RandomFacts;
import io.sstkit.core.row.Row;
import io.sstkit.core.row.RowCursor;
import io.sstkit.core.row.RowSieve;
import io.sstkit.core.row.Times;
import io.sstkit.format.sstable.WriteSpec;
import io.sstkit.format.version.Version;
import java.util.Arrays;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;

class RowSkimmerTest {
    private static final long NOW = 30;
    private static final RowSieve COUNT =
            new RowSieve(Map.of(), true, NOW, Long.MAX_VALUE, (rows, matches) -> {});
    private static final RowLayout LAYOUT =
            new RowLayout(
                    Model.SCHEMA,
                    WriteSpec.header(Model.SCHEMA, column -> true, 5, Times.NEVER, 2),
                    Version.OA);

    @Test
    void passesOverOnlyWhatDecodesToLiveRowsHoweverTheBytesAreSpoilt() {
        Random random = new Random(1);
        int passedOver = 0;
        for (int round = 0; round < 40; round++) {
            RandomFacts facts = new RandomFacts(random, 20, 60, 0);
            try (RowCursor rows = new FactCursor(Model.SCHEMA, facts.facts(100), false)) {
                while (rows.nextPartition()) {
                    while (rows.nextRow()) {
                        passedOver += skimSpoilt(rows.row(), random);
                    }
                }
            }
        }
        assertThat(passedOver).isGreaterThan(1000);
    }

    private static int skimSpoilt(Row stored, Random random) {
        ByteWriter out = new ByteWriter();
        new RowEncoder(LAYOUT).writeItem(stored, 0, out);
        int passedOver = 0;
        for (int i = 0; i < 30; i++) {
            byte[] bytes = Arrays.copyOf(out.toByteArray(), out.size() + random.nextInt(200));
            if (i > 0) {
                bytes[random.nextInt(out.size())] ^= (byte) (1 << random.nextInt(8));
            }
            ByteReader skimmed = new ByteReader(bytes, 0, out.size());
            int end =
                    new RowSkimmer(LAYOUT, COUNT, false).skim(skimmed)
                            ? skimmed.position() - 1
                            : skimmed.position();
            ByteReader in = new ByteReader(bytes, 0, end);
            for (Row row = new Row(); in.remaining() > 0; passedOver++) {
                assertThat(new RowDecoder(LAYOUT).readItem(in, row)).isTrue();
                assertThat(row.exists(NOW, false) && !row.deletion().exists()).isTrue();
                for (int cell = 0; cell < row.cellCount(); cell++) {
                    assertThat(row.cell(cell).isLive(NOW) || row.cell(cell).isColumnDeletion())
                            .isTrue();
                }
            }
        }
        return passedOver;
    }
}

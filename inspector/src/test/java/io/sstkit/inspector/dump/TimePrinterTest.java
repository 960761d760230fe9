package io.sstkit.inspector.dump;

import static org.assertj.core.api.Assertions.assertThat;

import io.sstkit.core.bytes.ByteWriter;
import io.sstkit.core.row.Times;
import java.util.Random;
import org.junit.jupiter.api.Test;

class TimePrinterTest {
    @Test
    void spellsNearAndFarTimesAsInstantDoes() {
        Random random = new Random(1);
        ByteWriter out = new ByteWriter(0);
        TimePrinter printer = new TimePrinter(false, out);
        long near = 0;
        for (int i = 0; i < 20_000; i++) {
            near = i % 10 == 0 ? random.nextLong() >> (1 + random.nextInt(40)) : near;
            long micros = near + random.nextInt(100_000_000);
            micros -= micros % new int[] {1, 1000, 1_000_000}[random.nextInt(3)];
            out.clear();
            printer.micros(micros);
            assertThat(out).hasToString("\"" + Times.ofMicros(micros) + "\"");
        }
    }
}

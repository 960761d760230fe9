package io.sstkit.ingest.kafka.record;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Random;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;

class RowStatesTest {
    /** What the manual promises for each MiB of --memory, of which a quarter is taken. */
    private static final int ROWS_PER_MIB = 5_000;

    @Test
    void keepsTheLatestRowsAndForgetsTheOldest() {
        for (int mib : new int[] {1, 3, 7}) {
            RowStates rows = new RowStates();
            Message.Log memory = giving((mib << 20) / 4);
            int kept = mib * ROWS_PER_MIB;
            long[] digests = new Random(mib).longs(5L * kept).toArray();
            for (int i = 0; i < digests.length; i++) {
                rows.seek(digests[i], memory);
                rows.set(i + 1, 0);
                int oldest = Math.max(0, i - kept);
                rows.seek(digests[oldest], memory);
                assertThat(rows.values()).isEqualTo(oldest + 1);
            }
            assertThat(rows.hasForgotten()).isTrue();
            rows.seek(digests[0], memory);
            assertThat(rows.values()).isEqualTo(RowStates.UNKNOWN);
        }
    }

    private static Message.Log giving(long bytes) {
        return new Message.Log() {
            @Override
            public long read(int partition, long from, long to, Consumer<Message> each) {
                throw new AssertionError();
            }

            @Override
            public void reportSnapshot(int partition, long offset) {
                throw new UnsupportedOperationException();
            }

            @Override
            public long takeMemory() {
                return bytes;
            }
        };
    }
}

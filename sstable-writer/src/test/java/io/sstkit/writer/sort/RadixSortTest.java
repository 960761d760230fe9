package io.sstkit.writer.sort;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Comparator;
import java.util.Random;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class RadixSortTest {
    private static final int MAX_KEYS = 3000;

    @Test
    void sortsStablyWhateverTheKeysLookLike() {
        RadixSort sort = new RadixSort(MAX_KEYS);
        for (int seed = 0; seed < 200; seed++) {
            Random random = new Random(seed);
            int shape = random.nextInt(4);
            int shift = random.nextInt(64);
            long[] keys =
                    LongStream.range(0, random.nextInt(MAX_KEYS + 1))
                            .map(
                                    i ->
                                            switch (shape) {
                                                case 0 -> random.nextLong() >> shift;
                                                case 1 -> random.nextLong() >> random.nextInt(64);
                                                case 2 -> -i / (1 + shift % 2);
                                                default -> random.nextInt(3) * Long.MAX_VALUE;
                                            })
                            .toArray();
            long[] values = LongStream.range(0, keys.length).toArray();
            long[] expected =
                    LongStream.of(values)
                            .boxed()
                            .sorted(Comparator.comparingLong(i -> keys[i.intValue()]))
                            .mapToLong(i -> i)
                            .toArray();

            sort.sort(keys, values, 0, keys.length);

            assertThat(values).as("seed %d", seed).isEqualTo(expected);
        }
    }
}

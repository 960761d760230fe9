package io.sstkit.parquet.format;

import static org.assertj.core.api.Assertions.assertThat;

import io.sstkit.core.bytes.ByteReader;
import java.io.IOException;
import java.util.Arrays;
import java.util.Random;
import org.apache.parquet.bytes.HeapByteBufferAllocator;
import org.apache.parquet.column.values.rle.RunLengthBitPackingHybridEncoder;
import org.junit.jupiter.api.Test;

class RunDecoderTest {
    private final RunDecoder decoder = new RunDecoder();

    @Test
    void readsWhatTheLibraryWritesInEveryWidth() throws IOException {
        Random random = new Random(1);
        for (int width = 0; width <= Integer.SIZE; width++) {
            int[] numbers = new int[999];
            RunLengthBitPackingHybridEncoder encoder =
                    new RunLengthBitPackingHybridEncoder(
                            width, 64, 1 << 16, new HeapByteBufferAllocator());
            for (int i = 0; i < numbers.length; i++) {
                numbers[i] = i % 100 > 60 ? numbers[i - 1] : (int) random.nextLong(1L << width);
                encoder.writeInt(numbers[i]);
            }
            byte[] bytes = encoder.toBytes().toInputStream().readAllBytes();
            decoder.open(
                    new ByteReader(Arrays.copyOf(bytes, bytes.length + RunDecoder.SLACK)),
                    bytes.length,
                    width);

            assertThat(next(numbers.length)).as("width %d", width).isEqualTo(numbers);
        }
    }

    @Test
    void readsTheSpecificationsExampleOfBitPacked() {
        decoder.openHighestBitFirst(
                new ByteReader(new byte[] {0b00000101, 0b00111001, 0b01110111}), 3, 8);

        assertThat(next(8)).containsExactly(0, 1, 2, 3, 4, 5, 6, 7);
    }

    private int[] next(int count) {
        int[] numbers = new int[count];
        int[] block = new int[37];
        for (int done = 0; done < count; done += block.length) {
            int size = Math.min(block.length, count - done);
            decoder.read(block, 0, size);
            System.arraycopy(block, 0, numbers, done, size);
        }
        return numbers;
    }
}

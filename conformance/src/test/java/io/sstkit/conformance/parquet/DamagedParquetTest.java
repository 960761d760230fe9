package io.sstkit.conformance.parquet;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.management.ThreadMXBean;
import io.sstkit.core.PublicCases;
import io.sstkit.core.bytes.ByteWriter;
import io.sstkit.core.cqltype.TextOptions;
import io.sstkit.core.cqltype.Types;
import io.sstkit.core.cqltype.ValueSink;
import io.sstkit.core.error.MalformedValueException;
import io.sstkit.core.error.SstkitException;
import io.sstkit.parquet.format.FieldReader;
import io.sstkit.parquet.format.ParquetField;
import io.sstkit.parquet.format.ParquetFile;
import io.sstkit.storage.MemoryFile;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Whatever its bytes are, a file is read or named with a cause, and takes little memory. */
class DamagedParquetTest {
    private static final int TRIES = Boolean.getBoolean("conformance.long") ? 5000 : 100;

    /** The largest int as Parquet's footer and its encodings spell it, plain and zigzagged. */
    private static final byte[][] HUGE_COUNTS = {
        {-1, -1, -1, -1, 7}, {-2, -1, -1, -1, 15}, {-4, -1, -1, -1, 127}
    };

    static List<Path> files() {
        return PublicCases.files("parquet", ".parquet");
    }

    @ParameterizedTest
    @MethodSource("files")
    void changedBytesCauseNoCrashAndNoLargeAllocation(Path file) throws IOException {
        byte[] original = Files.readAllBytes(file);
        readAll(original);
        Random random = new Random(original.length);
        ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
        int refused = 0;
        for (int i = 0; i < TRIES; i++) {
            byte[] bytes = original.clone();
            byte[] patch =
                    i % 2 == 0 ? new byte[] {(byte) random.nextInt()} : HUGE_COUNTS[i / 2 % 3];
            int at = random.nextInt(bytes.length - patch.length);
            System.arraycopy(patch, 0, bytes, at, patch.length);
            long before = threads.getCurrentThreadAllocatedBytes();
            try {
                readAll(bytes);
            } catch (SstkitException e) {
                assertThat(e)
                        .as("at %d", at)
                        .hasMessageStartingWith("f.parquet ")
                        .hasMessageNotContaining("too much memory");
                refused++;
            }
            assertThat(threads.getCurrentThreadAllocatedBytes() - before)
                    .as("at %d", at)
                    .isLessThan(64 << 20);
        }
        assertThat(refused).isPositive();
    }

    @Test
    void everyCutIsNamed() throws IOException {
        byte[] whole = Files.readAllBytes(files().get(0));
        for (int length = 0; length < whole.length; length++) {
            byte[] cut = Arrays.copyOf(whole, length);
            assertThatThrownBy(() -> readAll(cut)).hasMessageContaining("It is truncated");
        }
    }

    @Test
    void anEncryptedFileIsNamed() throws IOException {
        byte[] bytes = Files.readAllBytes(PublicCases.files("parquet", ".encrypted").get(0));
        assertThatThrownBy(() -> readAll(bytes)).hasMessageContaining("an encrypted Parquet file");
    }

    private static void readAll(byte[] bytes) {
        ParquetFile file = new ParquetFile(new MemoryFile("f.parquet", bytes));
        ValueSink sink = ValueSink.forRecords();
        ByteWriter text = new ByteWriter();
        for (ParquetField field : file.fields()) {
            FieldReader reader = new FieldReader(file, field, false);
            for (int group = 0; group < file.rowGroups(); group++) {
                reader.open(group);
                for (long row = 0; row < file.rowsIn(group); row++, text.clear()) {
                    try {
                        reader.next(sink.open(Types.TEXT, TextOptions.DEFAULT, text), text);
                    } catch (MalformedValueException aBadRecord) {
                        continue;
                    }
                }
            }
        }
    }
}

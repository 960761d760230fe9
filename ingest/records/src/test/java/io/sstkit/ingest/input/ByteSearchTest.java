package io.sstkit.ingest.input;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.Random;
import org.junit.jupiter.api.Test;

class ByteSearchTest {
    @Test
    void findsADoubledByteWhereStringDoes() {
        Random random = new Random(20);
        ByteSearch underscore = new ByteSearch('_', '_', '_');
        byte[] bytes = new byte[60];
        for (int round = 0; round < 10_000; round++) {
            for (int i = 0; i < bytes.length; i++) {
                bytes[i] = (byte) "_^`aßÿ\0".charAt(random.nextInt(7));
            }
            int end = random.nextInt(bytes.length + 1);
            int start = random.nextInt(end + 1);
            int expected = new String(bytes, 0, end, ISO_8859_1).indexOf("__", start);
            assertThat(underscore.findTwice(bytes, start, end))
                    .isEqualTo(expected < 0 ? end : expected);
        }
    }
}

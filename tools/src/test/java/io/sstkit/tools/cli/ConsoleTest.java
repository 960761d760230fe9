package io.sstkit.tools.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.InputStream;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.function.LongConsumer;
import org.junit.jupiter.api.Test;

class ConsoleTest {
    private final ByteArrayOutputStream out = new ByteArrayOutputStream();
    private final ByteArrayOutputStream err = new ByteArrayOutputStream();
    private final Console console =
            new Console(InputStream.nullInputStream(), out, err, Set.of(Console.Channel.ERR));

    @Test
    void aWarningErasesTheProgressBar() throws InterruptedException {
        try (Progress progress = console.progress("Loading", 8 << 20)) {
            progress.read(4 << 20);
            for (int i = 0; i < 1000 && !err.toString(UTF_8).contains("50%"); i++) {
                Thread.sleep(10);
            }
            console.warn("careful");
        }
        assertThat(err.toString(UTF_8))
                .contains("Loading", "4/8 MiB", "\r\u001b[Kwarning: careful\n");
    }

    @Test
    void writesOfEverySizeArriveInOrder() {
        SplittableRandom random = new SplittableRandom(1);
        byte[] bytes = new byte[2_000_000];
        random.nextBytes(bytes);
        for (int at = 0; at < bytes.length; ) {
            console.out().write(bytes[at++]);
            int count = Math.min(random.nextInt(1 << random.nextInt(19)), bytes.length - at);
            console.out().write(bytes, at, count);
            at += count;
        }
        console.out().flush();
        assertThat(out.toByteArray()).isEqualTo(bytes);
    }

    @Test
    void aScanShowsItsBarOnlyAfterAMoment() throws InterruptedException {
        LongConsumer read = console.scan("Reading", 8 << 20);
        for (int i = 0; i < 1000 && !err.toString(UTF_8).contains("Reading"); i++) {
            read.accept(1);
            Thread.sleep(10);
        }
        console.endScan();
        read.accept(1);

        assertThat(err.toString(UTF_8)).contains("Reading", "0/8 MiB").endsWith("\r\u001b[K");
    }
}

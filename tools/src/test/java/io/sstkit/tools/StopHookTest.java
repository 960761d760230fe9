package io.sstkit.tools;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.sstkit.tools.cli.Console;
import io.sstkit.tools.cli.ExitStatus;
import java.io.BufferedReader;
import java.io.FileDescriptor;
import java.util.Set;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class StopHookTest {
    /** Waits for a signal as a command would, then ends in the way that its argument names. */
    public static void main(String[] args) {
        Console console = new Console(System.in, System.out, System.err, Set.of());
        CountDownLatch stop = new CountDownLatch(1);
        if (args[0].equals("orderly")) {
            console.onStop(stop::countDown);
        }
        StopHook hook =
                new StopHook(
                        Thread.currentThread(),
                        console,
                        WatchedOutput.breakable(FileDescriptor.out),
                        WatchedOutput.of(FileDescriptor.err));
        Runtime.getRuntime().addShutdownHook(hook);
        ExitStatus status = ExitStatus.DONE;
        try {
            console.note("ready");
            stop.await();
            console.note("flushed");
        } catch (InterruptedException e) {
            console.note("cleaned up");
            status = args[0].equals("finishing") ? ExitStatus.FINDINGS : ExitStatus.FAILED;
        }
        hook.exit(status);
    }

    @ParameterizedTest
    @CsvSource({"cut-short, cleaned up, 143", "finishing, cleaned up, 3", "orderly, flushed, 0"})
    void aSignalLetsTheCommandEnd(String manner, String lastWords, int status) throws Exception {
        Process process = Cli.javaProcess(StopHookTest.class, manner).start();
        try (BufferedReader err = process.errorReader(UTF_8)) {
            assertThat(err.lines().anyMatch("ready"::equals)).isTrue();
            process.toHandle().destroy();
            assertThat(err.readLine()).isEqualTo(lastWords);
            assertThat(process.waitFor()).isEqualTo(status);
        } finally {
            process.destroyForcibly();
        }
    }
}

package io.sstkit.tools.install;

import static org.assertj.core.api.Assertions.assertThat;

import io.sstkit.tools.cli.Console;
import io.sstkit.tools.cli.ExitStatus;
import io.sstkit.tools.consume.ConsumeCommand;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import picocli.CommandLine;

class ConsumeTrainingRunTest {
    @Test
    void publishesTheRecordOfEachFormat(@TempDir Path folder) {
        assertThat(ConsumeTrainingRun.run(folder)).isTrue();
        assertThat(folder.resolve("avro/sstkit/t")).isDirectoryContaining("glob:**-Data.db");
        assertThat(folder.resolve("json/sstkit/t")).isDirectoryContaining("glob:**-Data.db");
    }

    @Test
    void aStopBeforeTheBrokerHasAnsweredIsCleanAndLeavesNothing(@TempDir Path folder)
            throws IOException {
        Path schema =
                Files.writeString(folder.resolve("t.cql"), "CREATE TABLE t (k int PRIMARY KEY)");
        OutputStream nowhere = OutputStream.nullOutputStream();
        Console console = new Console(InputStream.nullInputStream(), nowhere, nowhere, Set.of());
        try (ServerSocket silent = new ServerSocket(0, 1, InetAddress.getByName("127.0.0.1"))) {
            ConsumeCommand command =
                    CommandLine.populateCommand(
                            new ConsumeCommand(),
                            "--schema=" + schema,
                            "--out=" + folder,
                            "--topic=t",
                            "--bootstrap-server=127.0.0.1:" + silent.getLocalPort());
            new Thread(() -> stopOnRequest(silent, console)).start();
            assertThat(command.run(console)).isEqualTo(ExitStatus.DONE);
        }
        assertThat(folder.resolve("sstkit/t")).doesNotExist();
    }

    private static void stopOnRequest(ServerSocket broker, Console console) {
        try (Socket client = broker.accept()) {
            client.getInputStream().readNBytes(1);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } finally {
            console.orderlyStop().ifPresent(Runnable::run);
        }
    }
}

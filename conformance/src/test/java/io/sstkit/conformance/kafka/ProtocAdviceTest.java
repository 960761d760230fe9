package io.sstkit.conformance.kafka;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.sstkit.tools.Cli;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What sstkit says of Protobuf's source text is tried with the real compiler. */
class ProtocAdviceTest {
    @TempDir Path folder;

    @Test
    void aSourceWithAnImportCompilesAsAdvised() throws IOException, InterruptedException {
        assumeTrue(bash("command -v protoc") == 0, "protoc is not on the PATH");
        String start = "syntax = 'proto3'; package shop; ";
        Files.writeString(
                folder.resolve("place.proto"), start + "message Place { string city = 1; }");
        Path source =
                Files.writeString(
                        folder.resolve("shop.proto"),
                        start
                                + "import 'place.proto'; message Order { int32 id = 1; Place home = 2; }");

        String advice = draft(source).expect(2).err().split("Compile it with |\\.\n", -1)[1];
        assertThat(bash(advice.replace("FILE", "shop.desc") + " shop.proto")).as(advice).isZero();

        assertThat(draft(folder.resolve("shop.desc")).expect(0).out())
                .contains("id int", "city text");
    }

    private static Cli.Result draft(Path file) {
        return Cli.run(
                "schema", file, "--message", "shop.Order", "--table", "shop.orders", "--key", "id");
    }

    private int bash(String command) throws IOException, InterruptedException {
        return new ProcessBuilder("bash", "-c", command)
                .directory(folder.toFile())
                .start()
                .waitFor();
    }
}

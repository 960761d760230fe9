package io.sstkit.table.directory;

import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.sstkit.core.error.InvalidRequestException;
import io.sstkit.storage.LocalFolder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A folder of the test's own stands in for /proc. */
class NodeGuardTest {
    private Path proc;
    private Path table;

    @BeforeEach
    void makeFolders(@TempDir Path home) throws IOException {
        proc = home.resolve("proc");
        table = Files.createDirectories(home.resolve("my ks/t-" + "0f".repeat(16))).toRealPath();
    }

    @Test
    void withoutProcOnlyAFolderWithATableIdNeedsTheUsersWord() throws IOException {
        assertNeedsNodeStopped("does not show which files");
        assertAllowed(Files.createDirectory(table.resolveSibling("t")), false);
    }

    @Test
    void soDoesOneThatIsMountedWithoutItsDataDirectory() throws IOException {
        for (Path point : new Path[] {table, table.getParent()}) {
            mount(point);
            assertNeedsNodeStopped("mounted here");
        }
    }

    @Test
    void aCopyThatNoProcessUsesNeedsNoOption() throws IOException {
        mount(table.getParent().getParent());
        assertAllowed(table, false);
    }

    private void mount(Path point) throws IOException {
        Files.writeString(
                Files.createDirectories(proc.resolve("self")).resolve("mountinfo"),
                "1 0 8:1 / / rw - ext4 /dev/a rw\n2 1 8:2 /data %s rw - ext4 /dev/b rw\n"
                        .formatted(point.toString().replace(" ", "\\040")));
    }

    private void assertNeedsNodeStopped(String reason) {
        assertThatThrownBy(() -> NodeGuard.check(LocalFolder.of(table), false, proc))
                .isInstanceOf(InvalidRequestException.class)
                .hasMessageContainingAll(reason, "--node-stopped");
        assertAllowed(table, true);
    }

    private void assertAllowed(Path folder, boolean nodeStopped) {
        assertThatCode(() -> NodeGuard.check(LocalFolder.of(folder), nodeStopped, proc))
                .doesNotThrowAnyException();
    }
}

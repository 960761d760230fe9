package io.sstkit.tools.cli;

import java.nio.file.Path;
import picocli.CommandLine.Parameters;

/** The one argument of a command that reads either a whole table or one SSTable, as a mixin. */
public final class PathArgument {
    @Parameters(
            paramLabel = "PATH",
            description = "A table's directory, or any one file of an SSTable.")
    private Path path = Path.of("");

    public Path path() {
        return path;
    }
}

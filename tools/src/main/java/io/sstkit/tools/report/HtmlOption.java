package io.sstkit.tools.report;

import static java.util.Objects.requireNonNull;

import io.sstkit.core.error.InvalidRequestException;
import io.sstkit.storage.Readability;
import io.sstkit.tools.cli.Console;
import io.sstkit.tools.cli.TextFiles;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The {@code --html} option, as a mixin. */
final class HtmlOption {
    @Option(
            names = "--html",
            paramLabel = "FILE",
            description = "Also write a web page with charts.")
    private @Nullable Path file;

    boolean isGiven() {
        return file != null;
    }

    /** Refuses, before the work, a file that cannot be written or that is not a page. */
    void check() {
        if (file == null) {
            return;
        }
        // With "--html dir/*-Data.db", the shell would hand over an SSTable to be overwritten.
        if (Files.isRegularFile(file) && !file.toString().matches("(?is).*\\.html?")) {
            throw new InvalidRequestException(
                    "--html "
                            + file
                            + " exists, and is not a web page.\nGive a name that ends in .html.");
        }
        TextFiles.requireWritable(file, "--html");
    }

    /** The page is no more readable than the data that it shows. */
    void write(String page, Readability data, Console console) {
        TextFiles.replace(requireNonNull(file), page, data);
        console.note("Wrote " + file + ".");
    }
}

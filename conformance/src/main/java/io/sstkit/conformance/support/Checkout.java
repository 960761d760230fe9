package io.sstkit.conformance.support;

import java.io.BufferedReader;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;

/** Finds the source tree that these classes were built in. */
public final class Checkout {
    public static final String UNKNOWN_COMMIT = "unknown";

    private Checkout() {}

    /** The folder of the parent pom, found from the working directory upwards. */
    public static Path root() {
        Path start = Path.of("").toAbsolutePath();
        for (Path folder = start; folder != null; folder = folder.getParent()) {
            if (Files.isRegularFile(folder.resolve("conformance/pom.xml"))) {
                return folder;
            }
        }
        throw new IllegalStateException(start + " is not inside a checkout of sstkit");
    }

    /** The short hash of the commit, marked if files have changed since. */
    public static String commit() {
        ProcessBuilder git =
                new ProcessBuilder("git", "describe", "--always", "--dirty", "--exclude=*")
                        .directory(root().toFile())
                        .redirectError(ProcessBuilder.Redirect.DISCARD);
        try (BufferedReader output = git.start().inputReader(StandardCharsets.UTF_8)) {
            return Objects.requireNonNullElse(output.readLine(), UNKNOWN_COMMIT);
        } catch (IOException noGit) {
            return UNKNOWN_COMMIT;
        }
    }

    /** The launcher of the running JVM. */
    public static String java() {
        return Path.of(System.getProperty("java.home"), "bin", "java").toString();
    }
}

package io.sstkit.core;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/**
 * Test files that other projects made. They are not part of this one, and a test that asks for them
 * is skipped where they are absent. The property {@code sstkit.cases} names their folder.
 */
public final class PublicCases {
    private static final Path ROOT =
            Path.of(System.getProperty("sstkit.cases", "../../shared/cases"));

    private PublicCases() {}

    /** A folder among the cases; the empty name stands for all of them. */
    public static Path folder(String name) {
        Path folder = ROOT.resolve(name);
        assumeTrue(Files.isDirectory(folder), () -> "there are no public test files in " + folder);
        return folder;
    }

    /** The files at any depth of a folder whose names end so, in order. There must be some. */
    public static List<Path> files(String folder, String ending) {
        try (Stream<Path> all = Files.walk(folder(folder), FileVisitOption.FOLLOW_LINKS)) {
            List<Path> files =
                    all.filter(file -> file.toString().endsWith(ending))
                            .filter(Files::isRegularFile)
                            .sorted()
                            .toList();
            assertThat(files).as("*%s in %s", ending, folder(folder)).isNotEmpty();
            return files;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}

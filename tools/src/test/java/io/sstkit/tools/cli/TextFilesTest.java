package io.sstkit.tools.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.sstkit.storage.Readability;
import io.sstkit.storage.StorageException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TextFilesTest {
    @TempDir Path folder;

    @Test
    void aFileIsReplacedWholeOrNotAtAll() throws IOException {
        Path page = Files.writeString(folder.resolve("page.html"), "old");
        Path earlier = Files.createLink(folder.resolve("earlier.html"), page);

        assertThatThrownBy(
                        () ->
                                TextFiles.replace(
                                        page,
                                        "half a pair: " + (char) 0xD800,
                                        Readability.EVERYONE))
                .isInstanceOf(StorageException.class);
        assertThat(page).hasContent("old");

        TextFiles.replace(page, "new", Readability.EVERYONE);
        assertThat(page).hasContent("new");
        assertThat(earlier).as("the old file was never written to").hasContent("old");
        assertThat(folder).isDirectoryNotContaining("glob:**.tmp");
    }
}

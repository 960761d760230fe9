package io.sstkit.format.version;

import io.sstkit.storage.Folder;
import io.sstkit.storage.Listing;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** The files of an SSTable that sstkit reads and writes. Secondary indexes add others. */
public enum Component {
    DATA("Data.db"),
    INDEX("Index.db"),
    SUMMARY("Summary.db"),
    FILTER("Filter.db"),
    STATISTICS("Statistics.db"),
    COMPRESSION_INFO("CompressionInfo.db"),
    CRC("CRC.db"),
    DIGEST("Digest.crc32"),
    TOC("TOC.txt"),
    PARTITIONS("Partitions.db"),
    ROWS("Rows.db");

    private final String suffix;

    Component(String suffix) {
        this.suffix = suffix;
    }

    /** The end of the file's name, and its line in TOC.txt, such as {@code Data.db}. */
    public String suffix() {
        return suffix;
    }

    public static Optional<Component> ofSuffix(String suffix) {
        for (Component component : values()) {
            if (component.suffix.equals(suffix)) {
                return Optional.of(component);
            }
        }
        return Optional.empty();
    }

    /** The Data.db files in a listing, one for each SSTable. */
    public static List<String> dataFilesIn(Listing listing) {
        List<String> names = new ArrayList<>(listing.fileNames());
        names.removeIf(name -> !name.endsWith("-Data.db"));
        return names;
    }

    public static boolean hasDataIn(Folder folder) {
        return !dataFilesIn(folder.list()).isEmpty();
    }
}

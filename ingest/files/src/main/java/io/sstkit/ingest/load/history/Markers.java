package io.sstkit.ingest.load.history;

import io.sstkit.ingest.input.Input;
import io.sstkit.storage.Locations;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/** The files, such as _SUCCESS, by which a writer says that a folder is complete. */
public final class Markers {
    private final String name;

    /** Each is looked for once, so that the files of a folder are all ready or all not. */
    private final Map<Path, Boolean> present = new HashMap<>();

    public Markers(String name) {
        this.name = name;
    }

    /**
     * The nearest marker, looking from the input's folder up to the directory that the user gave.
     */
    Optional<Path> of(Input input) {
        Path below = input.path();
        for (int left = input.listedAs().split("/", -1).length; below != null && left > 0; left--) {
            Path marker = below.resolveSibling(name);
            if (present.computeIfAbsent(marker, Locations::isFile)) {
                return Optional.of(marker);
            }
            below = below.getParent();
        }
        return Optional.empty();
    }
}

package io.sstkit.inspector.verify;

import io.sstkit.format.version.Component;
import io.sstkit.table.directory.SSTableFiles;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Checks which files an SSTable has, against its format and its TOC.txt. */
record ComponentsCheck(SSTableFiles files, Findings findings, List<String> notes) {
    /** The components that an SSTable can do without, and the price. */
    private static final Map<Component, String> OPTIONAL =
            new TreeMap<>(
                    Map.of(
                            Component.SUMMARY, "look-ups read all of Index.db first",
                            Component.FILTER, "every look-up reads the index",
                            Component.CRC, "the data is not checked as it is read",
                            Component.DIGEST, "Data.db cannot be checked as a whole",
                            Component.TOC, "a lost component may go unnoticed"));

    void run() {
        List<Component> indexes = files.descriptor().version().format().indexComponents();
        for (Component index : indexes) {
            if (!files.has(index)) {
                findings.add(
                        Check.COMPONENTS,
                        index,
                        "it is missing, and Cassandra cannot load the SSTable without it");
            }
        }
        OPTIONAL.forEach(
                (component, price) -> {
                    boolean applies =
                            switch (component) {
                                case SUMMARY -> indexes.contains(Component.INDEX);
                                case CRC -> !files.has(Component.COMPRESSION_INFO);
                                default -> true;
                            };
                    if (applies && !files.has(component)) {
                        notes.add("there is no " + component.suffix() + ", so " + price);
                    }
                });
        if (files.has(Component.TOC)) {
            findings.attempt(Check.COMPONENTS, Component.TOC, this::checkToc);
        }
    }

    private void checkToc() {
        List<String> listed = new ArrayList<>(files.descriptor().readToc());
        for (Component component : Component.values()) {
            if (listed.remove(component.suffix()) || !files.has(component)) {
                continue;
            }
            if (OPTIONAL.containsKey(component)) {
                notes.add("TOC.txt does not list " + component.suffix());
            } else {
                findings.add(
                        Check.COMPONENTS, Component.TOC, "it does not list " + component.suffix());
            }
        }
        listed.removeIf(name -> files.otherFiles().contains(files.name() + "-" + name));
        listed.stream()
                .filter(name -> !name.isBlank())
                .findFirst()
                .ifPresent(name -> notes.add("TOC.txt lists " + name + ", which is not there"));
    }
}

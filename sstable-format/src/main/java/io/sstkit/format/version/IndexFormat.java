package io.sstkit.format.version;

import java.util.List;

/** How an SSTable's partitions and rows are indexed. */
public enum IndexFormat {
    /** Index.db, sampled by Summary.db. */
    BIG("big"),
    /** The tries of Partitions.db and Rows.db. */
    BTI("bti");

    private final String letters;

    IndexFormat(String letters) {
        this.letters = letters;
    }

    /** As written in file names. */
    String letters() {
        return letters;
    }

    /** The files that a node cannot rebuild: the partition index first, the row index last. */
    public List<Component> indexComponents() {
        return this == BIG
                ? List.of(Component.INDEX)
                : List.of(Component.PARTITIONS, Component.ROWS);
    }
}

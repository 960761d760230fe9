/** Opens a table from its folders, commits changes to it, and decides what may be purged. */
@SuppressWarnings("module")
module io.sstkit.table {
    requires transitive io.sstkit.format;
    requires com.fasterxml.jackson.core;

    exports io.sstkit.format.directory;
    exports io.sstkit.format.purge;
    exports io.sstkit.table to
            io.sstkit.writer,
            io.sstkit.inspector,
            io.sstkit.compactor,
            io.sstkit.tools;
    exports io.sstkit.table.catalog to
            io.sstkit.inspector,
            io.sstkit.compactor,
            io.sstkit.tools;
    exports io.sstkit.table.directory to
            io.sstkit.writer,
            io.sstkit.inspector,
            io.sstkit.compactor,
            io.sstkit.ingest.records,
            io.sstkit.ingest.files,
            io.sstkit.ingest.kafka,
            io.sstkit.tools;
    exports io.sstkit.table.purge to
            io.sstkit.writer,
            io.sstkit.inspector,
            io.sstkit.compactor,
            io.sstkit.ingest.files,
            io.sstkit.ingest.kafka;
}

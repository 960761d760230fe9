/** The bytes of each SSTable component, and reading and writing them. */
@SuppressWarnings({"module", "requires-automatic"})
module io.sstkit.format {
    requires transitive io.sstkit.storage;
    requires com.github.luben.zstd_jni;
    requires org.lz4.java;
    requires org.xerial.snappy;

    exports io.sstkit.format.salvage;
    exports io.sstkit.format.chunk to
            io.sstkit.writer,
            io.sstkit.inspector,
            io.sstkit.compactor;
    exports io.sstkit.format.damage to
            io.sstkit.inspector,
            io.sstkit.compactor;
    exports io.sstkit.format.data to
            io.sstkit.writer,
            io.sstkit.inspector,
            io.sstkit.compactor;
    exports io.sstkit.format.filter to
            io.sstkit.table,
            io.sstkit.inspector;
    exports io.sstkit.format.index to
            io.sstkit.table,
            io.sstkit.inspector;
    exports io.sstkit.format.row to
            io.sstkit.table,
            io.sstkit.writer,
            io.sstkit.inspector,
            io.sstkit.compactor;
    exports io.sstkit.format.secondary to
            io.sstkit.writer,
            io.sstkit.inspector;
    exports io.sstkit.format.sstable to
            io.sstkit.table,
            io.sstkit.writer,
            io.sstkit.inspector,
            io.sstkit.compactor,
            io.sstkit.ingest.files,
            io.sstkit.ingest.kafka,
            io.sstkit.tools;
    exports io.sstkit.format.statistics to
            io.sstkit.table,
            io.sstkit.writer,
            io.sstkit.inspector,
            io.sstkit.compactor,
            io.sstkit.ingest.files;
    exports io.sstkit.format.version to
            io.sstkit.table,
            io.sstkit.writer,
            io.sstkit.inspector,
            io.sstkit.compactor,
            io.sstkit.ingest.records,
            io.sstkit.ingest.files,
            io.sstkit.ingest.kafka,
            io.sstkit.tools;
}

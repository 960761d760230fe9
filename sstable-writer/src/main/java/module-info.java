/** Turns unsorted writes into finished SSTables. */
@SuppressWarnings("module")
module io.sstkit.writer {
    requires transitive io.sstkit.expression;
    requires transitive io.sstkit.table;

    exports io.sstkit.writer;
    exports io.sstkit.writer.mutation to
            io.sstkit.compactor,
            io.sstkit.ingest.records,
            io.sstkit.ingest.files,
            io.sstkit.ingest.kafka,
            io.sstkit.tools;
    exports io.sstkit.writer.output to
            io.sstkit.compactor,
            io.sstkit.ingest.files,
            io.sstkit.tools;
    exports io.sstkit.writer.publish to
            io.sstkit.compactor,
            io.sstkit.ingest.records,
            io.sstkit.ingest.files,
            io.sstkit.ingest.kafka,
            io.sstkit.tools;
    exports io.sstkit.writer.secondary to
            io.sstkit.tools;
    exports io.sstkit.writer.sort to
            io.sstkit.compactor,
            io.sstkit.ingest.records,
            io.sstkit.ingest.files,
            io.sstkit.ingest.kafka;
}

/** Compacts, converts and splits SSTables. */
@SuppressWarnings("module")
module io.sstkit.compactor {
    requires transitive io.sstkit.writer;

    exports io.sstkit.compactor;
    exports io.sstkit.compactor.edit to
            io.sstkit.tools;
    exports io.sstkit.compactor.filter to
            io.sstkit.tools;
    exports io.sstkit.compactor.job to
            io.sstkit.ingest.files,
            io.sstkit.ingest.kafka,
            io.sstkit.tools;
    exports io.sstkit.compactor.plan to
            io.sstkit.ingest.kafka,
            io.sstkit.tools;
    exports io.sstkit.compactor.recover to
            io.sstkit.tools;
    exports io.sstkit.compactor.restore to
            io.sstkit.tools;
    exports io.sstkit.compactor.step to
            io.sstkit.tools;
}

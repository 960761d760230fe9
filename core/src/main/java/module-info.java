/** Schemas, CQL types, tokens, rows, the cursor and the merge. */
@SuppressWarnings("module")
module io.sstkit.core {
    requires ch.randelshofer.fastdoubleparser;
    requires com.fasterxml.jackson.core;
    requires transitive org.jspecify;

    exports io.sstkit.core.error;
    exports io.sstkit.core.type;
    exports io.sstkit.core.api to
            io.sstkit.table,
            io.sstkit.inspector,
            io.sstkit.compactor,
            io.sstkit.ingest.records,
            io.sstkit.ingest.files,
            io.sstkit.ingest.kafka;
    exports io.sstkit.core.bytes to
            io.sstkit.expression,
            io.sstkit.storage,
            io.sstkit.s3,
            io.sstkit.format,
            io.sstkit.writer,
            io.sstkit.inspector,
            io.sstkit.compactor,
            io.sstkit.parquet.format,
            io.sstkit.parquet.export,
            io.sstkit.ingest.records,
            io.sstkit.ingest.files,
            io.sstkit.ingest.kafka,
            io.sstkit.tools;
    exports io.sstkit.core.cql to
            io.sstkit.expression,
            io.sstkit.format,
            io.sstkit.table,
            io.sstkit.writer,
            io.sstkit.inspector,
            io.sstkit.compactor,
            io.sstkit.ingest.records,
            io.sstkit.ingest.files,
            io.sstkit.ingest.kafka,
            io.sstkit.tools;
    exports io.sstkit.core.cqltype to
            io.sstkit.expression,
            io.sstkit.format,
            io.sstkit.table,
            io.sstkit.writer,
            io.sstkit.inspector,
            io.sstkit.compactor,
            io.sstkit.parquet.format,
            io.sstkit.parquet.export,
            io.sstkit.ingest.records,
            io.sstkit.ingest.files,
            io.sstkit.ingest.kafka,
            io.sstkit.tools;
    exports io.sstkit.core.display to
            io.sstkit.expression,
            io.sstkit.format,
            io.sstkit.table,
            io.sstkit.writer,
            io.sstkit.inspector,
            io.sstkit.compactor,
            io.sstkit.parquet.format,
            io.sstkit.ingest.records,
            io.sstkit.ingest.files,
            io.sstkit.ingest.kafka,
            io.sstkit.tools;
    exports io.sstkit.core.history to
            io.sstkit.format,
            io.sstkit.compactor;
    exports io.sstkit.core.merge to
            io.sstkit.format,
            io.sstkit.writer,
            io.sstkit.inspector,
            io.sstkit.compactor;
    exports io.sstkit.core.ring to
            io.sstkit.table,
            io.sstkit.writer,
            io.sstkit.inspector,
            io.sstkit.compactor,
            io.sstkit.ingest.files,
            io.sstkit.tools;
    exports io.sstkit.core.row to
            io.sstkit.expression,
            io.sstkit.format,
            io.sstkit.table,
            io.sstkit.writer,
            io.sstkit.inspector,
            io.sstkit.compactor,
            io.sstkit.ingest.records,
            io.sstkit.ingest.files,
            io.sstkit.ingest.kafka,
            io.sstkit.tools;
    exports io.sstkit.core.schema to
            io.sstkit.expression,
            io.sstkit.format,
            io.sstkit.table,
            io.sstkit.writer,
            io.sstkit.inspector,
            io.sstkit.compactor,
            io.sstkit.ingest.records,
            io.sstkit.ingest.files,
            io.sstkit.ingest.kafka,
            io.sstkit.tools;
    exports io.sstkit.core.text to
            io.sstkit.expression,
            io.sstkit.format,
            io.sstkit.table,
            io.sstkit.inspector,
            io.sstkit.parquet.format,
            io.sstkit.ingest.records,
            io.sstkit.ingest.files,
            io.sstkit.ingest.kafka;
    exports io.sstkit.core.token to
            io.sstkit.expression,
            io.sstkit.format,
            io.sstkit.table,
            io.sstkit.writer,
            io.sstkit.inspector,
            io.sstkit.compactor,
            io.sstkit.ingest.records,
            io.sstkit.ingest.files,
            io.sstkit.ingest.kafka,
            io.sstkit.tools;
    exports io.sstkit.core.work to
            io.sstkit.storage,
            io.sstkit.s3,
            io.sstkit.format,
            io.sstkit.table,
            io.sstkit.writer,
            io.sstkit.inspector,
            io.sstkit.compactor,
            io.sstkit.parquet.export,
            io.sstkit.ingest.records,
            io.sstkit.ingest.files,
            io.sstkit.ingest.kafka;
}

package io.sstkit.ingest.input;

import io.sstkit.core.bytes.ByteWriter;
import io.sstkit.ingest.mapping.RecordSink;

/** Writes one file of rejected records, in the format of their input. */
public interface RejectWriter extends AutoCloseable {
    /** Takes a record as it was given to {@link RecordSink#reject}. They come in their order. */
    void write(byte[] record, ByteWriter out);

    /** Writes what the file must end with. */
    default void finish(ByteWriter out) {}

    @Override
    default void close() {}
}

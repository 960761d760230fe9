package io.sstkit.ingest.input;

import io.sstkit.ingest.mapping.RecordSink;

/** Turns chunks into records. For one thread. */
public interface ChunkParser {
    /**
     * Hands each record to the sink, and returns how many places the chunk takes up.
     *
     * @throws BrokenInputException if it cannot even tell where a record ends
     */
    long parse(Chunk chunk, RecordSink sink);
}

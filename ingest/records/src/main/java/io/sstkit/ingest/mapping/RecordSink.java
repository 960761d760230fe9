package io.sstkit.ingest.mapping;

import io.sstkit.core.error.MalformedValueException;

/** Takes the records of a chunk, in order. */
public interface RecordSink {
    /** An empty draft for the next record. */
    MutationBuilder start();

    /** Takes the draft, or throws a {@link MalformedValueException} and takes nothing. */
    void accept();

    /**
     * Takes records of the block that differ only in their values from the one just accepted.
     * Returns false, having done nothing, if they must come one by one.
     */
    default boolean acceptAlike(ValueBlock block, int first, int end) {
        return false;
    }

    /**
     * Takes a record that cannot be used, with its bytes as they stand in the input.
     *
     * @param place counted from 0 at the start of the chunk
     */
    void reject(long place, String reason, byte[] bytes, int offset, int length);
}

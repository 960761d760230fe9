package io.sstkit.writer.mutation;

import io.sstkit.core.token.PartitionKey;
import io.sstkit.format.row.InsertedRow;

/** A sink that also takes the usual row in the form that is quickest to encode. */
public interface InsertSink extends RowSink {
    void addInserted(PartitionKey key, InsertedRow row);
}

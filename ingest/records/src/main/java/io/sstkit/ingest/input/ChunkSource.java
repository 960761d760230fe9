package io.sstkit.ingest.input;

import io.sstkit.core.bytes.ByteWriter;
import java.util.List;
import java.util.function.Consumer;

/** One input, being read in some format. */
public interface ChunkSource extends AutoCloseable {
    /** Fills the empty chunk with the next records; false at the end. For one thread at a time. */
    boolean next(Chunk chunk);

    /** A parser for one thread. */
    ChunkParser newParser();

    /** What places in this input are counted in: "line" or "record". */
    default String unit() {
        return "line";
    }

    /** The place, counted from 1, at which the first chunk starts. */
    long firstPlace();

    /** All fields, bound or not, if the input has a schema of its own. Else none. */
    default List<DeclaredField> declaredFields() {
        return List.of();
    }

    /** What the user should know about how the input was understood. */
    default List<String> notes() {
        return List.of();
    }

    /**
     * Tells the listener of the fields that go nowhere: now, or from any thread as they are met.
     */
    void reportDroppedFields(Consumer<String> listener);

    /**
     * Starts a file of rejected records that is read like this input. By default, each is a line.
     */
    default RejectWriter startRejects(ByteWriter start) {
        return (record, out) -> {
            out.write(record);
            out.writeByte('\n');
        };
    }

    /** Ends any reading ahead. Chunks that it has given can still be parsed. */
    @Override
    default void close() {}
}

package io.sstkit.format.salvage;

import io.sstkit.core.display.Human;
import io.sstkit.core.error.CorruptFileException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A run of consecutive partitions of one SSTable that cannot be used. Keys are data: make them
 * printable before showing them.
 *
 * @param cause what stopped the reading
 * @param chunks the chunks under the run that cannot be read; none if the fault is in the rows
 * @param firstToken no lost partition has a lower token; null for the start of the ring
 * @param lastToken no lost partition has a higher token; null for the end of the ring
 * @param keys those that are known, in order
 * @param hasAllKeys false if the index could not name every lost partition
 */
public record Loss(
        CorruptFileException cause,
        List<DamagedChunk> chunks,
        @Nullable String firstToken,
        @Nullable String lastToken,
        List<String> keys,
        boolean hasAllKeys) {

    /** A chunk of Data.db, by its number, and why it cannot be read. */
    public record DamagedChunk(long number, CorruptFileException cause) {}

    /** The loss of a whole SSTable. */
    public static Loss ofAll(CorruptFileException cause) {
        return new Loss(cause, List.of(), null, null, List.of(), false);
    }

    /** Such as "3 partitions with tokens from -12 to 40". */
    public String extent() {
        return (hasAllKeys ? Human.count(keys.size(), "partition") : "partitions")
                + " with tokens from "
                + (firstToken == null ? "the start of the ring" : firstToken)
                + " to "
                + (lastToken == null ? "the end of the ring" : lastToken);
    }

    /** One line: where the damage is, what it is, and the extent of the loss. */
    @Override
    public String toString() {
        return cause.file()
                + " at byte "
                + cause.offset()
                + ": "
                + cause.problem()
                + "; lost "
                + extent();
    }
}

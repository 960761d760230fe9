package io.sstkit.compactor.merge;

import io.sstkit.compactor.reshape.Reshape;
import io.sstkit.compactor.step.StepContext;
import io.sstkit.core.row.RowCursor;
import io.sstkit.core.schema.TableSchema;
import io.sstkit.format.sstable.SSTable;
import io.sstkit.format.sstable.Table;
import io.sstkit.table.TableSource;
import io.sstkit.table.directory.Change;
import java.io.Serializable;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The steps that change rows on their way through a rewrite, in order.
 *
 * @param beforeMerge act on each SSTable, and so still see the versions that the merge would drop
 * @param afterMerge act on the merged rows, before tombstones are purged
 * @param secondMerge if not null, acts between the merge and {@code afterMerge}
 * @param reshape if not null, comes last, and alone may change columns and keys
 */
public record Transforms(
        List<Step> beforeMerge,
        List<Step> afterMerge,
        @Nullable SecondMerge secondMerge,
        @Nullable Reshape reshape)
        implements Serializable {
    public static final Transforms NONE = new Transforms(List.of(), List.of());

    /** It is applied once for each token range, on any thread or in another process. */
    public interface Step extends Serializable {
        /** Takes over the cursor. The result must keep its order, and use only its columns. */
        RowCursor apply(RowCursor rows, StepContext context);

        /** Before the merge, the step that acts on the rows of this SSTable. */
        default Step forInput(SSTable input) {
            return this;
        }

        /** Whether what it lets through is only a part of the table. */
        default boolean leavesShare() {
            return false;
        }

        /** Corrects the state entries of a directory that is rewritten in place. */
        default void updateState(Map<String, String> state, Change change) {}
    }

    /**
     * A step that reads the same SSTables a second time, for versions that the merge has dropped.
     */
    public interface SecondMerge extends Serializable {
        /** Refuses a table before anything is written, or else may have a warning about it. */
        Optional<String> check(TableSource source, TableSchema schema);

        /** Takes over the first merge, and the further ones that it opens. */
        RowCursor join(RowCursor first, Merges merges, StepContext context);
    }

    /** Opens further merges over the token range of the first. */
    public interface Merges {
        /**
         * Of the SSTables that are needed. {@code select} takes the place of the steps before it.
         */
        RowCursor open(Predicate<SSTable> needs, BiFunction<SSTable, RowCursor, RowCursor> select);
    }

    public Transforms(List<Step> beforeMerge, List<Step> afterMerge) {
        this(beforeMerge, afterMerge, null, null);
    }

    /** Whether there is nothing to do but merge. */
    public boolean isEmpty() {
        return beforeMerge.isEmpty()
                && afterMerge.isEmpty()
                && secondMerge == null
                && reshape == null;
    }

    public Transforms {
        beforeMerge = List.copyOf(beforeMerge);
        afterMerge = List.copyOf(afterMerge);
    }

    /** Whether the output is only an addition to its source, and usually far smaller. */
    boolean makePatch() {
        return secondMerge != null;
    }

    public boolean leaveShare() {
        return makePatch() || afterMerge.stream().anyMatch(Step::leavesShare);
    }

    /** Refuses a table that the steps do not fit, by applying them to no rows. */
    public void check(Table table) {
        StepContext context = new StepContext(table);
        for (List<Step> steps : List.of(beforeMerge, afterMerge)) {
            if (!steps.isEmpty()) {
                apply(steps, table.merge(List.of(), false), context).close();
            }
        }
        if (secondMerge != null) {
            Merges empty = (needs, select) -> table.merge(List.of(), false);
            secondMerge.join(table.merge(List.of(), false), empty, context).close();
        }
    }

    public static RowCursor apply(List<Step> steps, RowCursor source, StepContext context) {
        RowCursor rows = source;
        for (Step step : steps) {
            rows = step.apply(rows, context);
        }
        return rows;
    }
}

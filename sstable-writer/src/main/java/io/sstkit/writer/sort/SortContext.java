package io.sstkit.writer.sort;

import io.sstkit.core.merge.MergeCursor;
import io.sstkit.core.merge.TieBreak;
import io.sstkit.core.row.ClusteringOrder;
import io.sstkit.core.row.RowCursor;
import io.sstkit.core.row.Times;
import io.sstkit.core.schema.TableSchema;
import io.sstkit.core.token.Partitioner;
import io.sstkit.format.row.RowLayout;
import io.sstkit.format.sstable.WriteSpec;
import io.sstkit.writer.mutation.WriteClock;
import java.util.List;

/** What all parts of one sort share. Immutable. */
final class SortContext {
    final TableSchema schema;
    final Partitioner partitioner;
    final WriteClock clock;
    final TieBreak tieBreak;
    final ClusteringOrder order;
    final long memory;

    /** In the target version, so that a record that it cannot hold fails where it is read. */
    final RowLayout layout;

    SortContext(SortOptions options) {
        this.schema = options.schema();
        this.partitioner = options.partitioner();
        this.clock = options.clock();
        this.tieBreak = options.tieBreak();
        this.memory = options.memory();
        this.order = new ClusteringOrder(schema);
        this.layout =
                new RowLayout(
                        schema,
                        WriteSpec.header(
                                schema,
                                column -> true,
                                clock.loadTime(),
                                clock.now(),
                                Times.NO_TTL),
                        options.version());
    }

    /** Merges cursors given in the order in which their rows arrived. */
    RowCursor merge(List<RowCursor> oldestFirst) {
        return MergeCursor.of(oldestFirst, partitioner, order, false, tieBreak);
    }
}

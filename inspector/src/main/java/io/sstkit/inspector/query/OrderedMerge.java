package io.sstkit.inspector.query;

import io.sstkit.core.schema.Column;
import io.sstkit.core.work.Closing;
import io.sstkit.inspector.query.read.Value;
import java.util.List;
import java.util.PriorityQueue;
import org.jspecify.annotations.Nullable;

/**
 * ORDER BY over several keys. Each key's rows are in order already, so this holds one row of each
 * where a node would sort them all. Equal rows come in the order of their keys.
 */
final class OrderedMerge implements RowStream {
    private final List<RowStream> streams;
    private final Plan plan;
    private final PriorityQueue<Head> heads = new PriorityQueue<>(this::compare);
    private @Nullable Head lent;

    /** Takes over the streams, whose rows end with the plan's merge columns. */
    OrderedMerge(Plan plan, List<RowStream> streams) {
        this.plan = plan;
        this.streams = streams;
    }

    @Override
    public Value @Nullable [] next() {
        if (lent == null) {
            for (int i = 0; i < streams.size(); i++) {
                advance(new Head(i));
            }
        } else {
            advance(lent);
        }
        lent = heads.poll();
        return lent == null ? null : lent.row;
    }

    private void advance(Head head) {
        Value[] row = streams.get(head.stream).next();
        if (row != null) {
            head.row = row;
            heads.add(head);
        }
    }

    private int compare(Head a, Head b) {
        for (int i = 0; i < plan.mergeColumns.size(); i++) {
            Column column = plan.mergeColumns.get(i);
            Value left = a.row[plan.columns.size() + i];
            Value right = b.row[plan.columns.size() + i];
            int order = Integer.signum(left.compareTo(right, column.type()));
            if (order != 0) {
                // Null is stored first even under DESC.
                boolean flipped = column.isDescending() && !left.isNull() && !right.isNull();
                return flipped == plan.shape.reversed() ? order : -order;
            }
        }
        return Integer.compare(a.stream, b.stream);
    }

    @Override
    public void close() {
        Closing.all(streams, RowStream::close);
    }

    private static final class Head {
        final int stream;
        Value[] row = {};

        Head(int stream) {
            this.stream = stream;
        }
    }
}

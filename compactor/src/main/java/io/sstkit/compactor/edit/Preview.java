package io.sstkit.compactor.edit;

import io.sstkit.compactor.filter.RowSelection;
import io.sstkit.compactor.merge.Transforms;
import io.sstkit.compactor.reshape.Reshape;
import io.sstkit.compactor.reshape.RowMapper;
import io.sstkit.compactor.reshape.TableMapping;
import io.sstkit.compactor.step.Effects;
import io.sstkit.compactor.step.RowText;
import io.sstkit.compactor.step.RowView;
import io.sstkit.compactor.step.StepContext;
import io.sstkit.core.row.Clustering;
import io.sstkit.core.row.ForwardingCursor;
import io.sstkit.core.row.Partition;
import io.sstkit.core.row.Row;
import io.sstkit.core.row.RowCursor;
import io.sstkit.core.row.Scan;
import io.sstkit.core.row.Times;
import io.sstkit.core.schema.TableSchema;
import io.sstkit.format.sstable.Table;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds a few rows that a rewrite changes, by reading the table with and without its steps. */
public final class Preview {
    private static final int WANTED = 3;

    /** A row as text; null on the side where it does not exist. */
    public record Example(@Nullable String before, @Nullable String after) {
        /** As in a diff. A row that stays as it is takes one line. */
        public List<String> lines() {
            if (before != null && before.equals(after)) {
                return List.of("= " + before);
            }
            return List.of(
                    "- " + Objects.requireNonNullElse(before, "(no row)"),
                    "+ " + Objects.requireNonNullElse(after, "(no row)"));
        }
    }

    private final Table table;
    private final @Nullable TableMapping mapping;
    private final long now = Instant.now().getEpochSecond();
    private final List<Example> dropped = new ArrayList<>();
    private final List<Example> changed = new ArrayList<>();
    private final List<Example> unchanged = new ArrayList<>();

    private Preview(Table table, @Nullable TableMapping mapping) {
        this.table = table;
        this.mapping = mapping;
    }

    /** The first rows that vanish, and the first that change or, failing those, that stay. */
    public static List<Example> of(Table table, Transforms transforms) {
        StepContext context = new StepContext(table);
        Reshape reshape = transforms.reshape();
        Preview preview =
                new Preview(table, reshape == null ? null : new TableMapping(reshape, context));
        RowCursor merged =
                table.cursor(
                        table.sstables(),
                        Scan.ALL,
                        Table.DEFAULT_READ_AHEAD,
                        (sstable, readAhead) ->
                                Transforms.apply(
                                        transforms.beforeMerge(),
                                        sstable.cursor(Scan.ALL, readAhead),
                                        context));
        if (transforms.secondMerge() != null) {
            merged = imported(merged, transforms.secondMerge(), context);
        }
        try (Walk after =
                        preview
                        .new Walk(Transforms.apply(transforms.afterMerge(), merged, context));
                Walk before = preview.new Walk(table.cursor(Scan.ALL))) {
            return preview.compare(
                    before,
                    after,
                    transforms.afterMerge().stream().anyMatch(RowSelection.class::isInstance));
        }
    }

    /** A patch says little by itself, so this is the table with the patch added. */
    private static RowCursor imported(
            RowCursor first, Transforms.SecondMerge second, StepContext context) {
        Table table = context.table();
        Transforms.Merges merges =
                (needs, select) ->
                        table.cursor(
                                table.sstables().stream().filter(needs).toList(),
                                Scan.ALL,
                                Table.DEFAULT_READ_AHEAD,
                                (sstable, readAhead) ->
                                        select.apply(sstable, sstable.cursor(Scan.ALL, readAhead)));
        return table.merge(
                List.of(table.cursor(Scan.ALL), second.join(first, merges, context)), false);
    }

    private List<Example> compare(Walk before, Walk after, boolean mayDrop) {
        before.next();
        after.next();
        while ((before.hasRow || after.hasRow) && !hasEnough(mayDrop, after.hasRow)) {
            int side = !after.hasRow ? -1 : !before.hasRow ? 1 : before.compareTo(after);
            boolean differs =
                    side != 0 || mapping != null || !hasSameTimes(before.row(), after.row());
            List<Example> kind = side < 0 ? dropped : differs ? changed : unchanged;
            if (kind.size() < WANTED) {
                kind.add(
                        new Example(
                                side > 0
                                        ? null
                                        : textOf(table.schema(), before.partition(), before.row()),
                                side < 0 ? null : targetText(after)));
            }
            if (side <= 0) {
                before.next();
            }
            if (side >= 0) {
                after.next();
            }
        }
        return Stream.concat(dropped.stream(), (changed.isEmpty() ? unchanged : changed).stream())
                .toList();
    }

    private boolean hasEnough(boolean mayDrop, boolean mayKeepMore) {
        return dropped.size() + changed.size() >= WANTED
                && (!mayDrop || !dropped.isEmpty())
                && (!mayKeepMore || changed.size() + unchanged.size() > 0);
    }

    private static boolean hasSameTimes(Row a, Row b) {
        boolean same =
                a.cellCount() == b.cellCount()
                        && a.liveness().timestamp() == b.liveness().timestamp()
                        && a.liveness().expiry() == b.liveness().expiry();
        for (int i = 0; same && i < a.cellCount(); i++) {
            same =
                    a.cell(i).timestamp() == b.cell(i).timestamp()
                            && a.cell(i).localTime() == b.cell(i).localTime();
        }
        return same;
    }

    private @Nullable String targetText(Walk after) {
        if (mapping == null) {
            return textOf(table.schema(), after.partition(), after.row());
        }
        RowMapper mapper = new RowMapper(mapping, new Effects());
        Partition partition = new Partition();
        Row row = new Row();
        mapper.enter(after.partition());
        mapper.enter(after.row());
        if (!mapper.buildKey(partition.key())) {
            return null;
        }
        mapper.buildStatics(partition.staticRow());
        if (!after.isStatic) {
            if (!mapper.buildPlace(
                    mapping.target().clustering().size(), Clustering.Side.AT, row.clustering())) {
                return null;
            }
            mapper.buildRow(row);
        }
        return textOf(mapping.target(), partition, row);
    }

    /** The values, then the range of the write times, and the longest TTL. */
    private String textOf(TableSchema schema, Partition partition, Row item) {
        RowView view = new RowView(schema, now);
        view.enter(partition);
        boolean isStatic = item == partition.staticRow() || item.isEmpty();
        Row row = isStatic ? partition.staticRow() : item;
        TreeSet<Long> times = new TreeSet<>();
        int ttl = row.liveness().ttl();
        if (row.liveness().exists()) {
            times.add(row.liveness().timestamp());
        }
        for (int i = 0; i < row.cellCount(); i++) {
            if (row.cell(i).isLive(now)) {
                times.add(row.cell(i).timestamp());
                ttl = Math.max(ttl, row.cell(i).ttl());
            }
        }
        String values =
                RowText.of(
                        schema.selectAllColumns(),
                        isStatic ? view.values() : view.enter(row),
                        ", ");
        return times.isEmpty()
                ? values
                : values
                        + "  (written "
                        + times.first()
                        + (times.size() > 1 ? " to " + times.last() : "")
                        + (ttl == Times.NO_TTL ? "" : ", TTL " + ttl)
                        + ")";
    }

    /**
     * A cursor's live rows, one after another. Static cells count as a row in a table of only
     * those.
     */
    private final class Walk extends ForwardingCursor {
        boolean hasRow;
        final boolean isStatic = table.schema().isStaticCompact();
        private boolean inPartition;

        Walk(RowCursor source) {
            super(source);
        }

        void next() {
            hasRow = true;
            do {
                while (isStatic || !inPartition || !source.nextRow()) {
                    inPartition = source.nextPartition();
                    hasRow = inPartition;
                    if (!inPartition || isStatic) {
                        return;
                    }
                }
            } while (!source.row().exists(now, table.schema().hasStrictLiveness()));
        }

        @Override
        public Row row() {
            return isStatic ? partition().staticRow() : source.row();
        }

        int compareTo(Walk other) {
            int side = table.partitioner().compare(partition().key(), other.partition().key());
            return side != 0 || isStatic
                    ? side
                    : table.order().compare(row().clustering(), other.row().clustering());
        }
    }
}

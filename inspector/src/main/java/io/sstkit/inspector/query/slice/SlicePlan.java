package io.sstkit.inspector.query.slice;

import io.sstkit.core.cqltype.TextOptions;
import io.sstkit.core.display.Human;
import io.sstkit.core.error.InvalidRequestException;
import io.sstkit.core.error.MalformedValueException;
import io.sstkit.core.row.Clustering;
import io.sstkit.core.row.Scan;
import io.sstkit.core.row.Slice;
import io.sstkit.core.schema.Column;
import io.sstkit.core.schema.PartitionKeys;
import io.sstkit.core.schema.TableSchema;
import io.sstkit.core.token.PartitionKey;
import io.sstkit.format.sstable.Table;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A request, checked against a table and turned into what to read. */
final class SlicePlan {
    final Scan scan;

    /** The clustering columns that the path leaves open. */
    final List<Column> open;

    private final SliceRequest request;
    private final boolean hasPrefix;

    SlicePlan(Table table, SliceRequest request) {
        this.request = request;
        TableSchema schema = table.schema();
        List<Column> columns = schema.primaryKey();
        int keySize = schema.partitionKey().size();
        int given = request.path().size();
        if (given < keySize || given > columns.size()) {
            throw new InvalidRequestException(
                    "Expected a value for each of "
                            + schema.partitionKey()
                            + (columns.size() > keySize
                                    ? ", then perhaps for the first of " + schema.clustering()
                                    : "")
                            + ", but found "
                            + Human.count(given, "value")
                            + ".\nGive each value as an argument of its own.");
        }
        List<byte[]> values = new ArrayList<>();
        for (int i = 0; i < given; i++) {
            values.add(parse(columns.get(i), request.path().get(i)));
        }
        open = columns.subList(given, columns.size());
        hasPrefix = given > keySize;
        List<byte[]> prefix = values.subList(keySize, given);
        Slice slice =
                new Slice(
                        bound(Clustering.Side.BEFORE, prefix, request.low()),
                        bound(Clustering.Side.AFTER, prefix, request.high()));
        if (slice.isEmpty(table.order())
                || (open.isEmpty() && isAbove(request.low(), request.high()))) {
            throw new InvalidRequestException(
                    "--from comes after --to in the order of the listing.\nSwap them, or "
                            + (request.reversed() ? "leave out" : "add")
                            + " --reverse.");
        }
        scan =
                Scan.of(key(table, values.subList(0, keySize)))
                        .withSlices(schema.isStaticCompact() ? List.of() : List.of(slice))
                        .withReversed(request.reversed());
    }

    /** Static cells lie under the key itself, outside any slice of its rows. */
    boolean listsStatics() {
        return !hasPrefix && (open.isEmpty() || (request.from() == null && request.to() == null));
    }

    boolean lists(Column column) {
        return !column.isHidden()
                && (!open.isEmpty()
                        || !(isAbove(request.low(), column.name())
                                || isAbove(column.name(), request.high())));
    }

    private static boolean isAbove(@Nullable String name, @Nullable String other) {
        return name != null && other != null && name.compareTo(other) > 0;
    }

    private Clustering bound(Clustering.Side side, List<byte[]> prefix, @Nullable String text) {
        List<byte[]> values = new ArrayList<>(prefix);
        if (text != null && !open.isEmpty()) {
            values.add(parse(open.get(0), text));
        }
        return Clustering.of(side, values);
    }

    private static PartitionKey key(Table table, List<byte[]> values) {
        try {
            return table.partitioner().key(PartitionKeys.build(table.schema(), values));
        } catch (MalformedValueException e) {
            throw new InvalidRequestException("No row has this key: " + e.getMessage() + ".", e);
        }
    }

    private static byte[] parse(Column column, String text) {
        try {
            return column.type().parse(text, TextOptions.DEFAULT);
        } catch (MalformedValueException e) {
            throw new InvalidRequestException(
                    "The value for "
                            + column
                            + " is wrong: "
                            + e.problem()
                            + ".\nSpell it as 'sstkit query --format csv' prints it.",
                    e);
        }
    }
}

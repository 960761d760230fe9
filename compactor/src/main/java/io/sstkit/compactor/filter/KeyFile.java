package io.sstkit.compactor.filter;

import static java.util.Objects.requireNonNull;

import io.sstkit.core.cqltype.TextOptions;
import io.sstkit.core.display.Human;
import io.sstkit.core.error.InvalidRequestException;
import io.sstkit.core.error.MalformedValueException;
import io.sstkit.core.schema.Column;
import io.sstkit.core.schema.TableSchema;
import io.sstkit.expression.value.RowValues;
import io.sstkit.expression.value.ValueSlot;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A file of keys, which is CSV. Each record has the first columns of the primary key, in their
 * order, unless a header names other columns.
 */
final class KeyFile {
    /** A field, in quotes or bare, and what ends it. */
    private static final Pattern FIELD =
            Pattern.compile("(?:\"((?:[^\"]++|\"\")*+)\"|([^\",\r\n]*+))(,|\r\n?|\n|\\z)");

    private final String origin;
    private final TableSchema schema;
    private final List<byte[][]> keys = new ArrayList<>();
    private List<Column> columns = List.of();
    private int line = 1;

    KeyFile(String origin, String text, TableSchema schema) {
        this.origin = origin;
        this.schema = schema;
        Matcher field = FIELD.matcher(text);
        List<String> fields = new ArrayList<>();
        for (int at = 0; at < text.length() || !fields.isEmpty(); at = field.end()) {
            if (!field.region(at, text.length()).lookingAt()) {
                throw refusal(
                        "a quote is out of place. Put such a value in quotes, and double those inside it");
            }
            String quoted = field.group(1);
            fields.add(quoted == null ? field.group(2) : quoted.replace("\"\"", "\""));
            if (!field.group(3).equals(",")) {
                if (quoted != null || !fields.equals(List.of(""))) {
                    addRecord(fields);
                }
                fields.clear();
                line++;
            }
        }
        if (keys.isEmpty()) {
            throw new InvalidRequestException(
                    origin + " holds no keys.\nWrite one key on each line.");
        }
    }

    private void addRecord(List<String> fields) {
        if (columns.isEmpty()) {
            if (fields.stream().allMatch(name -> schema.column(name) != null)) {
                columns = fields.stream().map(name -> requireNonNull(schema.column(name))).toList();
                return;
            }
            List<Column> key = schema.primaryKey();
            int size = Math.max(schema.partitionKey().size(), Math.min(key.size(), fields.size()));
            columns = key.subList(0, size);
        }
        if (fields.size() != columns.size()) {
            throw refusal(
                    "expected values for "
                            + columns
                            + ", found "
                            + Human.count(fields.size(), "value")
                            + ". For other columns, name them in the first line");
        }
        byte[][] key = new byte[fields.size()][];
        for (int i = 0; i < key.length; i++) {
            try {
                key[i] = columns.get(i).type().parse(fields.get(i), TextOptions.DEFAULT);
            } catch (MalformedValueException e) {
                throw refusal("column " + columns.get(i) + ": " + e.problem());
            }
        }
        keys.add(key);
    }

    private InvalidRequestException refusal(String problem) {
        return new InvalidRequestException(origin + ", line " + line + ": " + problem + ".");
    }

    /** The check of whole keys; and one of their partition key alone, which spares most rows. */
    List<RowCheck> checks() {
        List<Column> ofPartition =
                columns.stream()
                        .filter(column -> column.kind() == Column.Kind.PARTITION_KEY)
                        .toList();
        return ofPartition.isEmpty() || ofPartition.equals(columns)
                ? List.of(checkOf(columns))
                : List.of(checkOf(ofPartition), checkOf(columns));
    }

    private RowCheck checkOf(List<Column> tested) {
        int[] fields = tested.stream().mapToInt(columns::indexOf).toArray();
        byte[][][] sorted = keys.toArray(byte[][][]::new);
        Arrays.sort(sorted, (a, b) -> compare(a, b, fields));
        ValueSlot[] values = ValueSlot.array(columns.size());
        return new RowCheck(tested, row -> isListed(row, sorted, fields, values), List.of());
    }

    private int compare(byte[][] a, byte[][] b, int[] fields) {
        for (int i : fields) {
            int order = columns.get(i).type().compare(a[i], 0, a[i].length, b[i], 0, b[i].length);
            if (order != 0) {
                return order;
            }
        }
        return 0;
    }

    private boolean isListed(RowValues row, byte[][][] sorted, int[] fields, ValueSlot[] values) {
        for (int i : fields) {
            if (row.read(columns.get(i), values[i]).isNull()) {
                return false;
            }
        }
        for (int low = 0, high = sorted.length; low < high; ) {
            int middle = (low + high) >>> 1;
            int order = 0;
            for (int at = 0; order == 0 && at < fields.length; at++) {
                int i = fields[at];
                order = values[i].compareTo(sorted[middle][i], columns.get(i).type());
            }
            if (order == 0) {
                return true;
            }
            low = order > 0 ? middle + 1 : low;
            high = order < 0 ? middle : high;
        }
        return false;
    }
}

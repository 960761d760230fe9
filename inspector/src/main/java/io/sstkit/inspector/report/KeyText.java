package io.sstkit.inspector.report;

import io.sstkit.core.cqltype.Spelling;
import io.sstkit.core.display.JsonObject;
import io.sstkit.core.row.Clustering;
import io.sstkit.core.schema.Column;
import io.sstkit.core.schema.PartitionKeys;
import io.sstkit.core.schema.TableSchema;
import io.sstkit.core.token.PartitionKey;
import io.sstkit.core.token.Partitioner;
import io.sstkit.format.sstable.Table;
import java.util.List;
import java.util.StringJoiner;

/** Spells the keys and places of one table, as CQL conditions and as JSON. */
public final class KeyText {
    private final TableSchema schema;
    private final Partitioner partitioner;

    public KeyText(Table table) {
        this.schema = table.schema();
        this.partitioner = table.partitioner();
    }

    /** Such as {@code room = 'a' AND day = 3}, ready for a WHERE clause. */
    public String condition(PartitionKey key) {
        return condition(schema.partitionKey(), values(key));
    }

    public String condition(Clustering row) {
        return condition(schema.clustering(), row);
    }

    /** Such as {@code [2, 4)} or {@code [(1, 'a'), end]}: storage order, bounds as in maths. */
    public String interval(Clustering start, Clustering end) {
        return (start.side() == Clustering.Side.AFTER ? "(" : "[")
                + bound(start, "start")
                + ", "
                + bound(end, "end")
                + (end.side() == Clustering.Side.BEFORE ? ")" : "]");
    }

    /** The key's token as {@code token()} returns it. */
    public String token(PartitionKey key) {
        return partitioner.formatToken(Spelling.TEXT, key);
    }

    /** Each column's value by its name. */
    public JsonObject json(PartitionKey key) {
        return json(schema.partitionKey(), values(key));
    }

    public JsonObject json(Clustering place) {
        return json(schema.clustering(), place);
    }

    private String bound(Clustering place, String unbounded) {
        String values = literals(schema.clustering(), place);
        return place.size() == 0 ? unbounded : place.size() == 1 ? values : "(" + values + ")";
    }

    private Clustering values(PartitionKey key) {
        return Clustering.of(
                Clustering.Side.AT, PartitionKeys.split(schema, key.bytes(), 0, key.length()));
    }

    private static String condition(List<Column> columns, Clustering values) {
        StringJoiner text = new StringJoiner(" AND ");
        for (int i = 0; i < values.size(); i++) {
            text.add(
                    columns.get(i).cqlName() + " = " + spell(Spelling.LITERAL, columns, values, i));
        }
        return text.toString();
    }

    private static String literals(List<Column> columns, Clustering values) {
        StringJoiner text = new StringJoiner(", ");
        for (int i = 0; i < values.size(); i++) {
            text.add(spell(Spelling.LITERAL, columns, values, i));
        }
        return text.toString();
    }

    private static JsonObject json(List<Column> columns, Clustering values) {
        JsonObject json = new JsonObject();
        for (int i = 0; i < values.size(); i++) {
            json.putJson(columns.get(i).name(), spell(Spelling.LOSSLESS_JSON, columns, values, i));
        }
        return json;
    }

    private static String spell(Spelling spelling, List<Column> columns, Clustering values, int i) {
        return values.format(i, columns.get(i).type(), spelling);
    }
}

package io.sstkit.format.row;

import io.sstkit.core.bytes.ByteReader;
import io.sstkit.core.bytes.ByteWriter;
import io.sstkit.core.cqltype.CompositeType;
import io.sstkit.core.cqltype.CqlType;
import io.sstkit.core.cqltype.TypeNames;
import io.sstkit.core.schema.Column;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;

/**
 * The types and columns of Data.db, in the file's order, and the bases of its time deltas. The
 * bases need not be true minimums.
 *
 * <pre>
 * vint  minTimestamp and minLocalTime, each counted from 2015-09-22; minTtl
 * name  the type of the partition key
 * vint  count, then the name of each clustering type
 * vint  count, then each static column's name and the name of its type; the same for the regular
 * </pre>
 *
 * Every name is a vint length and UTF-8.
 *
 * @param minLocalTime must not be after 2038 in a new file: Cassandra reads it back as an i32
 */
public record SerializationHeader(
        long minTimestamp,
        long minLocalTime,
        int minTtl,
        CqlType keyType,
        List<ClusteringColumn> clustering,
        List<StoredColumn> statics,
        List<StoredColumn> regulars) {

    /** The base of local times that takes no room, and suits a writer that knows no better. */
    public static final long EPOCH_SECONDS = 1_442_880_000;

    /** The same instant, as a base of timestamps. */
    public static final long EPOCH_MICROS = EPOCH_SECONDS * 1_000_000;

    /** Key columns have no names in an SSTable. */
    public record ClusteringColumn(CqlType type, boolean descending) {}

    /** A static or regular column. */
    public record StoredColumn(String name, CqlType type) {}

    public SerializationHeader {
        clustering = List.copyOf(clustering);
        statics = List.copyOf(statics);
        regulars = List.copyOf(regulars);
    }

    public List<CqlType> clusteringTypes() {
        List<CqlType> types = new ArrayList<>();
        for (ClusteringColumn column : clustering) {
            types.add(column.type());
        }
        return types;
    }

    /** Whether it lists a static or regular column of that name. */
    public boolean has(Column column) {
        for (StoredColumn stored : column.isStatic() ? statics : regulars) {
            if (stored.name().equals(column.name())) {
                return true;
            }
        }
        return false;
    }

    public void write(ByteWriter out) {
        out.writeVInt(minTimestamp - EPOCH_MICROS);
        long signExtended = (int) (minLocalTime - EPOCH_SECONDS);
        out.writeVInt(signExtended);
        out.writeVInt(minTtl);
        writeName(TypeNames.format(keyType, false), out);
        writeClusteringTypes(out);
        writeColumns(statics, out);
        writeColumns(regulars, out);
    }

    public static SerializationHeader read(ByteReader in) {
        return new SerializationHeader(
                in.readVInt() + EPOCH_MICROS,
                (int) in.readVInt() + EPOCH_SECONDS,
                (int) in.readVInt(),
                TypeNames.parse(readName(in)).type(),
                readClusteringTypes(in),
                readColumns(in),
                readColumns(in));
    }

    public void writeClusteringTypes(ByteWriter out) {
        out.writeVInt(clustering.size());
        for (ClusteringColumn column : clustering) {
            writeName(TypeNames.format(column.type(), column.descending()), out);
        }
    }

    public static List<ClusteringColumn> readClusteringTypes(ByteReader in) {
        List<ClusteringColumn> columns = new ArrayList<>();
        for (int left = in.readVIntLength(); left > 0; left--) {
            TypeNames.Parsed parsed = TypeNames.parse(readName(in));
            columns.add(new ClusteringColumn(parsed.type(), parsed.descending()));
        }
        return columns;
    }

    private static void writeColumns(List<StoredColumn> columns, ByteWriter out) {
        out.writeVInt(columns.size());
        for (StoredColumn column : columns) {
            writeName(column.name(), out);
            writeName(TypeNames.format(column.type(), false), out);
        }
    }

    private static List<StoredColumn> readColumns(ByteReader in) {
        List<StoredColumn> columns = new ArrayList<>();
        for (int left = in.readVIntLength(); left > 0; left--) {
            columns.add(new StoredColumn(readName(in), TypeNames.parse(readName(in)).type()));
        }
        return columns;
    }

    private static void writeName(String name, ByteWriter out) {
        byte[] bytes = name.getBytes(StandardCharsets.UTF_8);
        out.writeWithVIntLength(bytes, 0, bytes.length);
    }

    private static String readName(ByteReader in) {
        return new String(in.readBytes(in.readVIntLength()), StandardCharsets.UTF_8);
    }

    /** The type of each partition key column. */
    public List<CqlType> keyTypes() {
        return keyType instanceof CompositeType composite
                ? composite.components()
                : List.of(keyType);
    }
}

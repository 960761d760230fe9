package io.sstkit.spark.write;

import io.sstkit.core.bytes.ByteReader;
import io.sstkit.core.bytes.Bytes;
import io.sstkit.core.cqltype.Spelling;
import io.sstkit.core.display.Printable;
import io.sstkit.core.error.MalformedValueException;
import io.sstkit.core.schema.Column;
import io.sstkit.core.schema.TableSchema;
import io.sstkit.spark.write.Binding.Field;
import io.sstkit.spark.write.Binding.Role;
import io.sstkit.writer.mutation.Mutation;
import io.sstkit.writer.sort.MutationBatch;
import java.util.List;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/**
 * Makes mutations of what {@link RecordWriter} wrote. For one thread.
 *
 * <p>Invariant: nothing depends on the order of the records, which a shuffle does not keep. Each
 * record therefore ends with its sequence number, which follows the DataFrame's order.
 */
final class RecordReader {
    private static final int MAX_SHOWN = 80;

    private final WritePlan plan;
    private final TableSchema table;
    private final Role[] roles;
    private final @Nullable Column[] columns;
    private final Mutation mutation;

    RecordReader(WritePlan plan, TableSchema table) {
        List<Field> fields = plan.binding().fields();
        this.plan = plan;
        this.table = table;
        roles = fields.stream().map(Field::role).toArray(Role[]::new);
        columns =
                fields.stream()
                        .map(field -> field.role() == Role.VALUE ? field.column(table) : null)
                        .toArray(Column[]::new);
        mutation = new Mutation(table);
    }

    /** Inserts the next record. */
    void read(ByteReader in, MutationBatch batch) {
        int start = in.position();
        try {
            fill(in);
            batch.insert(mutation, in.readVInt());
        } catch (MalformedValueException e) {
            throw new MalformedValueException(
                            "A row with "
                                    + describeKey(in.array(), start)
                                    + ": "
                                    + e.getMessage()
                                    + ".\nCorrect such rows or filter them out. Nothing was published.",
                            e)
                    .forUsers();
        }
    }

    private void fill(ByteReader in) {
        mutation.clear();
        Integer ttl = plan.ttl();
        if (ttl != null) {
            mutation.setTtl(ttl);
        }
        for (int i = 0; i < columns.length; i++) {
            Column column = columns[i];
            int mark = in.readUnsignedByte();
            if (mark == 0) {
                if (plan.nullsDelete() && column != null) {
                    mutation.setNull(column);
                }
                continue;
            }
            int length = in.readVIntLength();
            int offset = in.take(length);
            int lost = readRounding(mark, in);
            if (column != null) {
                int start = mutation.values().size();
                mutation.values().noteRounding(lost);
                mutation.values().write(in.array(), offset, length);
                mutation.set(column, start);
            } else if (roles[i] == Role.WRITE_TIME) {
                mutation.setWriteTime(Bytes.getLong(in.array(), offset));
            } else {
                mutation.setTtl(Bytes.getLong(in.array(), offset));
            }
        }
    }

    private static int readRounding(int mark, ByteReader in) {
        return mark == RecordWriter.ROUNDED ? in.readInt() : 0;
    }

    private String describeKey(byte[] block, int start) {
        ByteReader in = new ByteReader(block, start, block.length - start);
        StringJoiner key = new StringJoiner(" and ");
        for (Column column : table.partitionKey()) {
            int mark = in.readUnsignedByte();
            int length = in.readVIntLength();
            String value = column.type().format(Spelling.TEXT, block, in.take(length), length);
            readRounding(mark, in);
            key.add(
                    column.cqlName()
                            + " = "
                            + Printable.line(
                                    value.substring(0, Math.min(value.length(), MAX_SHOWN))));
        }
        return key.toString();
    }
}

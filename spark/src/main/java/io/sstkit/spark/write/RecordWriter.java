package io.sstkit.spark.write;

import io.sstkit.core.bytes.ByteWriter;
import io.sstkit.core.cqltype.CompositeType;
import io.sstkit.core.error.MalformedValueException;
import io.sstkit.core.schema.TableSchema;
import io.sstkit.core.token.Partitioner;
import io.sstkit.spark.value.Encoder;
import io.sstkit.spark.write.Binding.Field;
import io.sstkit.spark.write.Binding.Role;
import java.util.stream.Stream;
import org.apache.spark.sql.catalyst.InternalRow;
import org.jspecify.annotations.Nullable;

/**
 * Makes records of Spark's rows. For one thread.
 *
 * <pre>
 * for each field of the binding:
 *     u8 0 if it is null; or else u8 1, vint size, the serialized value;
 *     or if that was rounded u8 2, the same, and i32 what it has lost
 * vint sequence number, which {@link Blocks} adds
 * </pre>
 */
final class RecordWriter {
    static final byte ROUNDED = 2;

    private final Partitioner partitioner;
    private final @Nullable CompositeType compositeKey;
    private final int keyFields;
    private final Field[] fields;
    private final Encoder[] encoders;
    private final ByteWriter record = new ByteWriter();
    private final ByteWriter key = new ByteWriter();

    RecordWriter(Binding binding, TableSchema table, Partitioner partitioner) {
        this.partitioner = partitioner;
        compositeKey = table.partitionKeyType() instanceof CompositeType type ? type : null;
        keyFields = table.partitionKey().size();
        fields = binding.fields().toArray(Field[]::new);
        encoders = Stream.of(fields).map(field -> field.newEncoder(table)).toArray(Encoder[]::new);
    }

    /** The row's record, borrowed until the next call. */
    ByteWriter write(InternalRow row) {
        record.clear();
        key.clear();
        for (int i = 0; i < fields.length; i++) {
            try {
                writeField(row, i);
            } catch (MalformedValueException e) {
                throw new MalformedValueException(
                        "Column "
                                + fields[i].name()
                                + ": "
                                + e.getMessage()
                                + ".\nCorrect such rows or filter them out. Nothing was published.",
                        e);
            }
        }
        return record;
    }

    private void writeField(InternalRow row, int index) {
        Field field = fields[index];
        if (row.isNullAt(field.ordinal())) {
            if (index < keyFields || field.role() == Role.WRITE_TIME) {
                throw new MalformedValueException(
                        index < keyFields ? "a key cannot be null" : "a write time cannot be null");
            }
            record.writeByte(0);
            return;
        }
        int mark = record.size();
        record.writeByte(1);
        int start = record.startSized(0);
        encoders[index].encode(row, field.ordinal(), record);
        if (index < keyFields) {
            addToKey(start, record.size() - start);
        }
        int lost = record.roundingFrom(start);
        record.endSized(start, 0);
        if (lost != 0) {
            record.array()[mark] = ROUNDED;
            record.writeInt(lost);
        }
    }

    private void addToKey(int start, int length) {
        if (compositeKey == null) {
            key.write(record.array(), start, length);
        } else {
            compositeKey.writeComponent(record.array(), start, length, key);
        }
    }

    /** The token of the row that was written last. */
    long token() {
        return partitioner.token(key.array(), 0, key.size());
    }
}

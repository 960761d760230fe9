package io.sstkit.writer.mutation;

import io.sstkit.core.bytes.ByteWriter;
import io.sstkit.core.cqltype.CompositeType;
import io.sstkit.core.cqltype.CqlType;
import io.sstkit.core.error.MalformedValueException;
import io.sstkit.core.row.Clustering;
import io.sstkit.core.schema.TableSchema;
import io.sstkit.core.token.PartitionKey;
import io.sstkit.core.token.Partitioner;
import io.sstkit.writer.mutation.ColumnChange.Action;

/** Makes a mutation's partition key and clustering, by the rules that Cassandra has for them. */
final class KeyBuilder {
    private static final int MAX_LENGTH = 0xFFFF;

    private final CqlType keyType;
    private final Partitioner partitioner;
    private final ByteWriter composite = new ByteWriter();

    KeyBuilder(TableSchema schema, Partitioner partitioner) {
        this.keyType = schema.partitionKeyType();
        this.partitioner = partitioner;
    }

    void buildKey(Mutation mutation, PartitionKey key) {
        byte[] bytes = mutation.values().array();
        ColumnChange first = mutation.partitionKey[0];
        if (keyType instanceof CompositeType type) {
            composite.clear();
            for (ColumnChange change : mutation.partitionKey) {
                requireValue(change);
                type.writeComponent(bytes, change.offset(), change.length(), composite);
            }
            requireShort("the partition key", composite.size());
            set(key, composite.array(), 0, composite.size());
            return;
        }
        requireValue(first);
        if (first.length() == 0) {
            throw new MalformedValueException(
                    "the partition key "
                            + first.column.cqlName()
                            + " is empty, which Cassandra does not allow");
        }
        set(key, bytes, first.offset(), first.length());
    }

    private void set(PartitionKey key, byte[] bytes, int offset, int length) {
        key.set(partitioner.token(bytes, offset, length), bytes, offset, length);
    }

    /** Builds the place from the clustering values that are given, which must be a prefix. */
    static void buildPrefix(Mutation mutation, Clustering.Side side, Clustering place) {
        int given = mutation.clustering.length;
        while (given > 0 && mutation.clustering[given - 1].action() != Action.ASSIGN) {
            given--;
        }
        build(mutation, given, side, place);
    }

    static void buildRow(Mutation mutation, Clustering place) {
        build(mutation, mutation.clustering.length, Clustering.Side.AT, place);
    }

    private static void build(
            Mutation mutation, int count, Clustering.Side side, Clustering place) {
        place.reset(side);
        int total = 0;
        for (int i = 0; i < count; i++) {
            ColumnChange change = mutation.clustering[i];
            requireValue(change);
            place.add(change.offset(), change.length());
            total += change.length();
        }
        requireShort("the clustering key", total);
        place.pointInto(mutation.values().array());
    }

    private static void requireValue(ColumnChange change) {
        if (change.action() != Action.ASSIGN) {
            throw new MalformedValueException(
                    "the key column " + change.column.cqlName() + " has no value");
        }
        if (change.length() > MAX_LENGTH) {
            requireShort("the key column " + change.column.cqlName(), change.length());
        }
    }

    private static void requireShort(String what, int length) {
        if (length > MAX_LENGTH) {
            throw new MalformedValueException(
                    what + " has " + length + " bytes, but Cassandra allows at most " + MAX_LENGTH);
        }
    }
}

package io.sstkit.writer.sort;

import static org.assertj.core.api.Assertions.assertThat;

import io.sstkit.core.cqltype.RandomValues;
import io.sstkit.core.error.MalformedValueException;
import io.sstkit.core.schema.Column;
import io.sstkit.core.schema.RandomSchemas;
import io.sstkit.core.schema.TableSchema;
import io.sstkit.core.token.Partitioner;
import io.sstkit.format.version.Version;
import io.sstkit.storage.MemoryDisk;
import io.sstkit.writer.mutation.Mutation;
import io.sstkit.writer.mutation.Tally;
import io.sstkit.writer.mutation.WriteClock;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

/** A row that is encoded straight from its values must be the one that its cells would give. */
class InsertedRowsTest {
    private static final WriteClock CLOCK = new WriteClock(1000, 500);

    @Test
    void entriesAndFiguresAreThoseOfTheWayThroughCells() {
        for (int seed = 0; seed < 150; seed++) {
            TableSchema schema = new RandomSchemas(seed).table("ks", "t");
            if (!schema.regulars().isEmpty()) {
                assertThat(outcome(schema, seed, false))
                        .as("seed %d", seed)
                        .isEqualTo(outcome(schema, seed, true));
            }
        }
    }

    private static List<Object> outcome(TableSchema schema, int seed, boolean throughCells) {
        Random random = new Random(seed);
        SortOptions options = new SortOptions(schema, Partitioner.MURMUR3, Version.NB, CLOCK, 1, 1);
        MutationBatch batch = new Sorter(options, MemoryDisk::newFolder).newBatch();
        Mutation mutation = new Mutation(schema);
        for (int sequence = 0; sequence < 20; sequence++) {
            mutation.clear();
            if (throughCells) {
                // A deletion rules out the short way, even if it is then taken back.
                mutation.setNull(schema.regulars().get(0));
                mutation.unset(schema.regulars().get(0));
            }
            fill(mutation, schema, random);
            try {
                batch.insert(mutation, sequence * 1000L);
            } catch (MalformedValueException e) {
                assertThat(e).hasMessageContaining("is empty");
            }
        }
        Tally tally = batch.tally;
        return List.of(
                HexFormat.of().formatHex(batch.entries.toByteArray()),
                tally.header(CLOCK),
                tally.mutations(),
                tally.tombstones(Tally.Cause.ASSIGNED_COLLECTION),
                tally.times().oldestWrite(),
                tally.times().newest());
    }

    private static void fill(Mutation mutation, TableSchema schema, Random random) {
        RandomValues values = new RandomValues(random);
        int share = 1 + random.nextInt(4);
        for (Column column : schema.selectAllColumns()) {
            if (column.isPrimaryKey() || (!column.isStatic() && random.nextInt(3) < share)) {
                mutation.set(column, values.valueOrEmpty(column.type()));
            }
        }
        if (random.nextBoolean()) {
            mutation.setWriteTime(random.nextInt(2000));
            mutation.setLocalTimes(random.nextInt(1000), random.nextInt(1000));
        }
        if (random.nextBoolean()) {
            mutation.setTtl(random.nextInt(300));
        }
    }
}

package io.sstkit.writer.sort;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.sstkit.core.bytes.Bytes;
import io.sstkit.core.cqltype.TextOptions;
import io.sstkit.core.error.InvalidRequestException;
import io.sstkit.core.error.MalformedValueException;
import io.sstkit.core.model.CursorContract;
import io.sstkit.core.model.Fact;
import io.sstkit.core.model.FactCursor;
import io.sstkit.core.model.Model;
import io.sstkit.core.model.RandomFacts;
import io.sstkit.core.row.Clustering;
import io.sstkit.core.row.Clustering.Side;
import io.sstkit.core.row.ForwardingCursor;
import io.sstkit.core.row.RowCursor;
import io.sstkit.core.row.Slice;
import io.sstkit.core.row.Times;
import io.sstkit.core.schema.Column;
import io.sstkit.core.schema.SchemaParser;
import io.sstkit.core.token.Partitioner;
import io.sstkit.core.token.TokenRange;
import io.sstkit.format.sstable.SSTableWriter;
import io.sstkit.format.version.Component;
import io.sstkit.format.version.Descriptor;
import io.sstkit.format.version.SSTableId;
import io.sstkit.format.version.Version;
import io.sstkit.storage.Folder;
import io.sstkit.storage.MemoryDisk;
import io.sstkit.writer.mutation.Mutation;
import io.sstkit.writer.mutation.WriteClock;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SorterTest {
    private static final long T = 1000;
    private static final long NOW = 500;

    /** So little that every batch is spilled, and runs are merged in several passes. */
    private static final long NO_MEMORY = 1;

    private static final long AMPLE_MEMORY = 1 << 20;

    private final Folder scratch = MemoryDisk.newFolder();
    private final Mutation mutation = new Mutation(Model.SCHEMA);

    private Sorter sorter(long memory) {
        WriteClock clock = new WriteClock(T, NOW);
        return new Sorter(
                new SortOptions(Model.SCHEMA, Partitioner.MURMUR3, Version.NB, clock, memory, 2),
                () -> scratch);
    }

    private void set(String column, Object value) {
        Column target = Model.SCHEMA.column(column);
        mutation.set(target, target.type().parse(value.toString(), TextOptions.DEFAULT));
    }

    private void startRecord(String key, int row) {
        mutation.clear();
        set("name", key);
        if (row != Fact.NO_ROW) {
            set("number", row);
        }
    }

    @ParameterizedTest
    @ValueSource(longs = {NO_MEMORY, 20_000, AMPLE_MEMORY})
    void aLoadIsItsRecordsAppliedInOrder(long memory) {
        for (int seed = 0; seed < 25; seed++) {
            Random random = new Random(seed);
            List<Fact> records = new RandomFacts(random, 1 + random.nextInt(9), 8, 0).facts(300);
            List<Fact> inOrder = new ArrayList<>();
            try (Sorter sorter = sorter(memory)) {
                MutationBatch batch = sorter.newBatch();
                for (Fact record : records) {
                    apply(record, batch, inOrder.size());
                    inOrder.add(record.at(inOrder.size()));
                    if (random.nextInt(100) == 0) {
                        batch.prepare(); // Too soon, unless the batch is appended now.
                    }
                    if (random.nextInt(15) == 0) {
                        sorter.append(batch);
                    }
                }
                sorter.append(batch);

                List<Fact> settled =
                        Model.merge(inOrder).stream()
                                .map(fact -> fact.at(fact.isDeletion() ? T - 1 : T))
                                .toList();
                assertThat(read(sorter, 1 + random.nextInt(3)))
                        .as("seed %d", seed)
                        .isEqualTo(Model.merge(settled));
                assertThat(sorter.spills() > 0).isEqualTo(memory < AMPLE_MEMORY);
            }
            assertThat(scratch.list().files()).isEmpty();
        }
    }

    @Test
    void theMemoryHeldCountsRoomThatIsStillEmpty() {
        try (Sorter sorter = sorter(64 << 20)) {
            assertThat(sorter.memoryHeld()).isZero();
            MutationBatch batch = sorter.newBatch();
            startRecord("ada", 1);
            batch.insert(mutation, 0);
            sorter.append(batch);
            assertThat(sorter.memoryHeld()).as("the first slab").isBetween(1L << 20, 2L << 20);
        }
    }

    @ParameterizedTest
    @ValueSource(longs = {20_000, AMPLE_MEMORY})
    void rowsCopiedInRunsGiveTheSSTableThatRowsLentOneByOneDo(long memory) {
        for (int seed = 0; seed < 10; seed++) {
            Random random = new Random(seed);
            try (Sorter sorter = sorter(memory)) {
                MutationBatch batch = sorter.newBatch();
                int sequence = 0;
                for (Fact other : new RandomFacts(random, 3, 200, 0).facts(2 * seed + 10)) {
                    apply(other, batch, sequence++);
                    for (int i = 0; i < 30; i++) {
                        startRecord(other.key(), random.nextInt(200));
                        set(random.nextBoolean() ? "city" : "job", "v" + random.nextInt(1000));
                        mutation.setTtl(random.nextInt(2));
                        if (random.nextInt(4) == 0) {
                            mutation.setWriteTime(random.nextInt(2 * (int) T));
                        }
                        batch.insert(mutation, sequence++);
                    }
                    sorter.append(batch);
                }
                RowCursor withoutRuns = new ForwardingCursor(sorter.open(TokenRange.ALL)) {};

                assertThat(written(sorter.open(TokenRange.ALL), sorter))
                        .as("seed %d", seed)
                        .isDeepEqualTo(written(withoutRuns, sorter));
            }
        }
    }

    private static byte[][] written(RowCursor rows, Sorter sorter) {
        Descriptor sstable = new Descriptor(MemoryDisk.newFolder(), Version.NB, SSTableId.of(1));
        try (rows;
                SSTableWriter writer = new SSTableWriter(sstable, sorter.writeSpec())) {
            while (rows.nextPartition()) {
                writer.append(rows);
            }
            writer.finish();
        }
        return new byte[][] {
            sstable.folder().readAll(sstable.fileName(Component.DATA)),
            sstable.folder().readAll(sstable.fileName(Component.STATISTICS))
        };
    }

    private void apply(Fact fact, MutationBatch batch, long sequence) {
        startRecord(fact.key(), fact.first());
        mutation.setTtl(fact.ttl());
        mutation.setLocalTimes(fact.localTime(), fact.localTime() - fact.ttl());
        switch (fact.kind()) {
            case PARTITION_DELETION, ROW_DELETION -> batch.delete(mutation, sequence);
            case RANGE_DELETION ->
                    batch.deleteRange(
                            mutation,
                            new Slice(
                                    FactCursor.place(Side.BEFORE, fact.first()),
                                    FactCursor.place(Side.AFTER, fact.last())),
                            sequence);
            case LIVENESS -> batch.insert(mutation, sequence);
            default -> {
                changeCell(fact, Model.SCHEMA.column(fact.column()));
                batch.update(mutation, sequence);
            }
        }
    }

    private void changeCell(Fact fact, Column column) {
        int start = mutation.values().size();
        if (fact.path().isEmpty() && fact.isDeletion()) {
            mutation.setNull(column);
        } else if (fact.path().isEmpty()) {
            set(column.name(), fact.value());
        } else {
            mutation.values().writeInt(1);
            for (String element :
                    fact.isDeletion() ? List.of(fact.path()) : List.of(fact.path(), fact.value())) {
                mutation.values().writeInt(element.length());
                mutation.values().write(element.getBytes(UTF_8));
            }
            if (fact.isDeletion()) {
                mutation.removeElements(column, start);
            } else {
                mutation.addElements(column, start);
            }
        }
    }

    private static List<Fact> read(Sorter sorter, int parts) {
        List<Fact> facts = new ArrayList<>();
        for (TokenRange range : TokenRange.ALL.split(parts)) {
            facts.addAll(CursorContract.read(sorter.open(range)));
        }
        return Model.normalize(facts);
    }

    @ParameterizedTest
    @ValueSource(longs = {NO_MEMORY, AMPLE_MEMORY})
    void atEqualGivenTimesADeletionWinsAndThenTheLaterRecord(long memory) {
        try (Sorter sorter = sorter(memory)) {
            insertAt(sorter, 1, 50, "city", "Zurich");
            insertAt(sorter, 1, 50, "city", "Aarau");
            insertAt(sorter, 1, 49, "city", "Older");
            insertAt(sorter, 1, 50, "tags", "{'a': '1', 'z': '9'}");
            insertAt(sorter, 1, 50, "tags", "{'b': '2'}");
            insertAt(sorter, 2, 5000, "job", null);
            insertAt(sorter, 2, 5000, "job", "cook");

            assertThat(read(sorter, 1))
                    .isEqualTo(
                            Model.parse(
                                    """
                                    ada/1 exists @50
                                    ada/1 city=Aarau @50
                                    ada/1 tags deleted @49 at=500
                                    ada/1 tags[b]=2 @50
                                    ada/2 exists @5000
                                    ada/2 job deleted @5000 at=500
                                    """));
        }
    }

    private void insertAt(Sorter sorter, int row, long writeTime, String column, String value) {
        startRecord("ada", row);
        mutation.setWriteTime(writeTime);
        if (value == null) {
            mutation.setNull(Model.SCHEMA.column(column));
        } else {
            set(column, value);
        }
        MutationBatch batch = sorter.newBatch();
        batch.insert(mutation, 0);
        sorter.append(batch);
    }

    @Test
    void aRowWhoseColumnsAllExpireExpiresWithTheLast() {
        try (Sorter sorter = sorter(AMPLE_MEMORY)) {
            MutationBatch batch = sorter.newBatch();
            startRecord("ada", 1);
            set("city", "Oslo");
            set("job", "cook");
            mutation.setTtl(Model.SCHEMA.column("city"), 10);
            mutation.setTtl(Model.SCHEMA.column("job"), 20);
            batch.insert(mutation, 0);
            sorter.append(batch);

            assertThat(read(sorter, 1)).contains(Fact.parse("ada/1 exists @1000 ttl=20 at=520"));
        }
    }

    /** Some buckets are copied to be sorted, and those with a large row are not. */
    @Test
    void bucketsOfAnySizeComeOutInOrder() {
        int partitions = 4_000;
        try (Sorter sorter = sorter(64 << 20)) {
            MutationBatch batch = sorter.newBatch();
            for (int row = 2; row >= 0; row--) {
                for (int key = 0; key < partitions; key++) {
                    startRecord("key" + key, row);
                    set("city", key % 2_000 == 0 ? "x".repeat(3 << 20) : "Oslo");
                    batch.insert(mutation, 0);
                }
                sorter.append(batch);
            }

            List<String> found = new ArrayList<>();
            RowCursor rows = sorter.open(TokenRange.ALL);
            while (rows.nextPartition()) {
                StringBuilder numbers = new StringBuilder();
                while (rows.nextRow()) {
                    Clustering place = rows.row().clustering();
                    numbers.append(Bytes.getInt(place.bytes(), place.offset(0)));
                }
                found.add(numbers.toString());
            }
            assertThat(found).hasSize(partitions).containsOnly("012");
        }
    }

    @Test
    void batchesThatWerePreparedBeforeASpillAreStillAppendedWhole() {
        try (Sorter sorter = sorter(200_000)) {
            List<MutationBatch> batches = Stream.generate(sorter::newBatch).limit(4).toList();
            Random random = new Random(1);
            int rows = 0;
            while (sorter.spills() < 5) {
                for (MutationBatch batch : batches) {
                    for (int left = random.nextInt(100); left > 0; left--) {
                        startRecord("key" + random.nextInt(50), rows);
                        batch.insert(mutation, rows++);
                    }
                    batch.prepare();
                }
                batches.forEach(sorter::append);
            }

            assertThat(read(sorter, 2).stream().map(Fact::first))
                    .containsExactlyInAnyOrderElementsOf(IntStream.range(0, rows).boxed().toList());
        }
    }

    @Test
    void aRefusedRecordLeavesNothingBehind() {
        try (Sorter sorter = sorter(AMPLE_MEMORY)) {
            MutationBatch batch = sorter.newBatch();
            startRecord("ada", Fact.NO_ROW);
            set("motto", "hi");
            set("city", "Oslo");
            assertThatThrownBy(() -> batch.insert(mutation, 0))
                    .isInstanceOf(MalformedValueException.class)
                    .hasMessage("the key column number has no value");
            startRecord("ada", 1);
            mutation.setTtl(Times.MAX_TTL);
            mutation.setLocalTimes(1_800_000_000, 1_800_000_000);
            assertThatThrownBy(() -> batch.insert(mutation, 1)).hasMessageContaining("2047");
            startRecord("", 1);
            assertThatThrownBy(() -> batch.insert(mutation, 2)).hasMessageContaining("is empty");
            sorter.append(batch);

            assertThat(read(sorter, 1)).isEmpty();
        }
    }

    @Test
    void counterTablesAreRefusedWithTheReason() {
        assertThatThrownBy(
                        () ->
                                Sorter.requireWritable(
                                        SchemaParser.parse(
                                                "CREATE TABLE t (k int PRIMARY KEY, n counter)")))
                .isInstanceOf(InvalidRequestException.class)
                .hasMessageContaining("counter table");
    }

    @Test
    void runsKeepTheirOrderWhenOnlyTheOldestAreMerged() {
        try (Sorter sorter = sorter(20_000)) {
            int writes = 0;
            // Each row is written ten times in a row, so some of its versions lie in two runs.
            for (; sorter.spills() < 120 || writes % 10 != 0; writes++) {
                insertAt(sorter, writes / 10, 50, "city", "v" + (9 - writes % 10));
            }

            assertThat(read(sorter, 2).stream().filter(fact -> fact.column().equals("city")))
                    .hasSize(writes / 10)
                    .allMatch(fact -> fact.value().equals("v0"));
            assertThat(scratch.list().files()).hasSizeLessThan(80);
        }
    }

    @Test
    void fewRunsAreMergedAtOnceWhenTheirRowsAreLarge() {
        try (Sorter sorter = sorter(16 << 20)) {
            MutationBatch batch = sorter.newBatch();
            for (int row = 0; sorter.spills() < 4; row++) {
                startRecord("a", row);
                set("city", "x".repeat(3 << 20));
                batch.insert(mutation, row);
                sorter.append(batch);
            }

            Stream<String> runs =
                    scratch.list().fileNames().stream()
                            .map(name -> name.split("-from")[0])
                            .distinct();
            assertThat(runs).hasSize(1);
        }
    }
}

package io.sstkit.format.sstable;

import static org.assertj.core.api.Assertions.assertThat;

import io.sstkit.core.model.Fact;
import io.sstkit.core.model.FactCursor;
import io.sstkit.core.model.Model;
import io.sstkit.core.model.RandomFacts;
import io.sstkit.core.row.ForwardingCursor;
import io.sstkit.core.row.RowCursor;
import io.sstkit.core.row.StoredRun;
import io.sstkit.core.row.Times;
import io.sstkit.core.token.Partitioner;
import io.sstkit.format.data.DataCursor;
import io.sstkit.format.statistics.Lineage;
import io.sstkit.format.version.Component;
import io.sstkit.format.version.Descriptor;
import io.sstkit.format.version.SSTableId;
import io.sstkit.format.version.Version;
import io.sstkit.storage.MemoryDisk;
import java.util.List;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import org.junit.jupiter.api.Test;

/** How rows reach the writer must leave no trace in any file. */
class RewrittenFilesTest {
    private static final List<Fact> FACTS =
            Model.parse(
                    """
                    ada/1 exists @10
                    ada/1 city=Oslo @10
                    ada/1 job=pilot @10
                    ada/2 exists @11 ttl=60 at=560
                    ada/2 city=Rome @11 ttl=60 at=560
                    ada/2 job=cook @11 ttl=60 at=560
                    bob motto=Hi @12
                    bob/1 exists @12
                    bob/1 job=judge @12
                    cyd/1 exists @13
                    cyd/1 city=Bern @14
                    cyd/1 tags[x]=y @13
                    dot deleted @15 at=500
                    """);

    @Test
    void packedCellsGiveTheSameFiles() {
        assertSameFiles(rewrite(FACTS, DataCursor::packing), rewrite(FACTS, stored -> stored));
    }

    @Test
    void packedCellsOfRandomHistoriesGiveTheSameFiles() {
        for (int seed = 0; seed < 12; seed++) {
            RandomFacts random = new RandomFacts(new Random(seed), 3, 2_000, seed * 30);
            List<Fact> facts = random.facts(60);
            for (int i = 0; i < 600; i++) {
                facts.addAll(random.insert());
            }

            assertSameFiles(rewrite(facts, DataCursor::packing), rewrite(facts, stored -> stored));
        }
    }

    /** Inputs mostly hold stretches of rows, and now and then a row or deletion among another's. */
    @Test
    void runsGiveTheSameFiles() {
        for (int seed = 0; seed < 12; seed++) {
            Random random = new Random(seed);
            RandomFacts facts = new RandomFacts(random, 2, 1_500, seed * 40);
            List<List<Fact>> inputs = List.of(facts.facts(8), facts.facts(8), facts.facts(8));
            for (int i = 0; i < 1_200; i++) {
                List<Fact> insert = facts.insert();
                insert.removeIf(
                        fact -> fact.kind() == Fact.Kind.TOMBSTONE && random.nextInt(9) > 0);
                int stretch = random.nextInt(30) == 0 ? i : insert.get(0).first() / 400;
                inputs.get(stretch % inputs.size()).addAll(insert);
            }
            AtomicInteger lent = new AtomicInteger();
            AtomicInteger lentDecoded = new AtomicInteger();
            assertSameFiles(
                    merge(inputs, stored -> counting(stored.packing(), lent)),
                    merge(inputs, stored -> counting(stored, lentDecoded)));
            assertThat(lent.get()).isLessThan(lentDecoded.get() * 3 / 4);
        }
    }

    /** Counts the rows that are lent one by one. */
    private static RowCursor counting(RowCursor stored, AtomicInteger rows) {
        return new ForwardingCursor(stored) {
            @Override
            public boolean nextRow() {
                rows.incrementAndGet();
                return source.nextRow();
            }

            @Override
            public StoredRun run() {
                return source.run();
            }
        };
    }

    @Test
    void anEmptiedPartitionIsLeftOut() {
        for (String key : List.of("ada", "bob", "cyd", "dot")) {
            List<Fact> others = FACTS.stream().filter(fact -> !fact.key().equals(key)).toList();

            assertSameFiles(
                    rewrite(FACTS, stored -> emptying(key, stored)),
                    rewrite(others, stored -> stored));
        }
    }

    private static RowCursor emptying(String key, RowCursor stored) {
        return new ForwardingCursor(stored) {
            private boolean isEmptied;

            @Override
            public boolean nextPartition() {
                boolean found = source.nextPartition();
                isEmptied = found && partition().key().sameAs(FactCursor.key(key));
                if (isEmptied) {
                    partition().deletion().clear();
                    partition().staticRow().clear();
                }
                return found;
            }

            @Override
            public boolean nextRow() {
                return !isEmptied && source.nextRow();
            }
        };
    }

    private static Descriptor rewrite(List<Fact> facts, Function<DataCursor, RowCursor> reading) {
        return merge(List.of(facts), reading);
    }

    private static Descriptor merge(
            List<List<Fact>> inputs, Function<DataCursor, RowCursor> reading) {
        WriteSpec spec =
                new WriteSpec(
                        Model.SCHEMA,
                        Partitioner.MURMUR3,
                        WriteSpec.header(Model.SCHEMA, column -> true, 1, Times.NEVER, 2),
                        Lineage.NONE);
        List<Descriptor> files =
                inputs.stream().map(facts -> FactTables.write(newSSTable(), facts)).toList();
        try (Table table = Table.open(files, Model.SCHEMA);
                RowCursor rows =
                        table.merge(
                                table.sstables().stream()
                                        .map(each -> reading.apply(each.storedCursor(0)))
                                        .toList(),
                                false);
                SSTableWriter writer = new SSTableWriter(newSSTable(), spec)) {
            while (rows.nextPartition()) {
                writer.append(rows);
            }
            return writer.finish().descriptor();
        }
    }

    private static Descriptor newSSTable() {
        return new Descriptor(MemoryDisk.newFolder(), Version.OA, SSTableId.of(1));
    }

    private static void assertSameFiles(Descriptor actual, Descriptor expected) {
        for (Component component :
                List.of(
                        Component.DATA,
                        Component.INDEX,
                        Component.SUMMARY,
                        Component.FILTER,
                        Component.STATISTICS)) {
            assertThat(actual.folder().readAll(actual.fileName(component)))
                    .as(component.suffix())
                    .isEqualTo(expected.folder().readAll(expected.fileName(component)));
        }
    }
}

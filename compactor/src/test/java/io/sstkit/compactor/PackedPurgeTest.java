package io.sstkit.compactor;

import static org.assertj.core.api.Assertions.assertThat;

import io.sstkit.core.model.CursorContract;
import io.sstkit.core.model.Fact;
import io.sstkit.core.model.RandomFacts;
import io.sstkit.core.row.RowCursor;
import io.sstkit.core.row.Scan;
import io.sstkit.format.purge.PurgeTally;
import io.sstkit.format.sstable.Table;
import io.sstkit.format.statistics.Lineage;
import io.sstkit.table.purge.Purge;
import io.sstkit.table.purge.PurgePolicy;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;
import java.util.Random;
import org.junit.jupiter.api.Test;

/** A compaction leaves rows packed. It must purge as a merge of decoded rows does. */
class PackedPurgeTest {
    private static final int GRACE = 3;

    @Test
    void randomInsertsLeaveTheSameRowsAndCounts() {
        for (int seed = 0; seed < 25; seed++) {
            RandomFacts random = new RandomFacts(new Random(seed), 3, 200, 0);
            FactDirectory table = FactDirectory.inMemory();
            for (int sstable = 0; sstable < 3; sstable++) {
                List<Fact> facts = new ArrayList<>(random.facts(5));
                for (int i = 0; i < 50; i++) {
                    facts.addAll(random.insert());
                }
                table.add(facts);
            }
            long now = RandomFacts.FIRST_SECOND + seed % 15;
            PurgeTally expected = new PurgeTally();
            List<Fact> rows = table.read(opened -> purgeDecoded(opened, now, expected));

            Report report = table.compact(FactDirectory.at(now).graceSeconds(GRACE));

            assertThat(table.merged()).as("seed %d", seed).isEqualTo(rows);
            assertThat(report.tombstones().purged()).isEqualTo(expected.purged());
            assertThat(report.tombstones().kept()).isEqualTo(expected.kept());
        }
    }

    private static List<Fact> purgeDecoded(Table table, long now, PurgeTally tally) {
        PurgePolicy policy = PurgePolicy.of(table, now, OptionalInt.of(GRACE), true);
        RowCursor decoded = table.cursor(Scan.ALL);
        return CursorContract.read(
                new Purge(policy, Lineage.NONE, false, List.of(), 0).applyTo(decoded, tally));
    }
}

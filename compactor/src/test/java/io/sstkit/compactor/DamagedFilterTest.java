package io.sstkit.compactor;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.sstkit.core.model.Fact;
import io.sstkit.core.model.Model;
import io.sstkit.core.row.Scan;
import io.sstkit.format.sstable.SSTable;
import io.sstkit.format.sstable.Table;
import io.sstkit.format.statistics.Lineage;
import io.sstkit.format.version.Component;
import io.sstkit.format.version.Damage;
import io.sstkit.format.version.Descriptor;
import io.sstkit.format.version.Version;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** A Bloom filter that has lost bits hides nothing, from a read or from the purge rule. */
class DamagedFilterTest {
    /** Enough for the filter to be tried on all keys, after its first denials. */
    private static final int KEYS = 300;

    private static final int FILTER_HEADER = 8;

    private final FactDirectory directory = FactDirectory.inMemory();

    private static List<Fact> forEachKey(int step, String fact) {
        return IntStream.range(0, KEYS)
                .filter(i -> i % step == 0)
                .mapToObj(i -> Model.parse("p" + i + fact))
                .flatMap(List::stream)
                .toList();
    }

    private void addEvenKeys(Version version, boolean damaged) {
        Descriptor sstable = directory.add(version, Lineage.NONE, forEachKey(2, "/1 city=Oslo @1"));
        if (damaged) {
            byte[] filter = Damage.contentOf(sstable, Component.FILTER);
            Arrays.fill(filter, FILTER_HEADER, filter.length / 4, (byte) 0);
            Damage.replace(sstable, Component.FILTER, filter);
        }
    }

    @ParameterizedTest
    @CsvSource({"ME, true", "NB, true", "NB, false", "OA, true", "DA, true", "DA, false"})
    void readsFindEveryKeyAndStillSkipForOthers(Version version, boolean damaged) {
        addEvenKeys(version, damaged);
        List<Integer> admitted =
                directory.read(
                        table ->
                                IntStream.range(0, KEYS)
                                        .filter(i -> mayHold(table, "p" + i))
                                        .boxed()
                                        .toList());
        assertThat(admitted).filteredOn(i -> i % 2 == 0).hasSize(KEYS / 2);
        assertThat(admitted).filteredOn(i -> i % 2 == 1).hasSizeLessThan(KEYS / 20);
    }

    private static boolean mayHold(Table table, String key) {
        Scan scan = Scan.of(table.partitioner().key(key.getBytes(UTF_8)));
        return table.sstables().get(0).relevanceTo(scan) == SSTable.Relevance.MAY_HOLD;
    }

    @ParameterizedTest
    @EnumSource(names = {"NB", "DA"})
    void aPurgeRevivesNothingOutsideTheJob(Version version) {
        addEvenKeys(version, true);
        Descriptor deletions =
                directory.add(version, Lineage.NONE, forEachKey(1, " deleted @2 at=500"));
        Report report =
                directory.compact(
                        FactDirectory.at(9000).graceSeconds(100).only(List.of(deletions.name())));
        assertThat(Model.live(directory.merged(), 9000)).isEmpty();
        assertThat(report.tombstones().purged()).isPositive();
    }
}

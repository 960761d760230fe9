package io.sstkit.compactor;

import static io.sstkit.core.model.RandomFacts.FIRST_SECOND;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.sstkit.compactor.job.RewriteResult;
import io.sstkit.core.model.Fact;
import io.sstkit.core.model.FactCursor;
import io.sstkit.core.model.Model;
import io.sstkit.core.model.RandomFacts;
import io.sstkit.core.token.TokenRange;
import io.sstkit.format.sstable.IntegrityCheck;
import io.sstkit.format.sstable.SSTable;
import io.sstkit.format.sstable.Table;
import io.sstkit.format.statistics.Lineage;
import io.sstkit.format.version.Component;
import io.sstkit.format.version.Damage;
import io.sstkit.format.version.Descriptor;
import io.sstkit.format.version.Version;
import io.sstkit.storage.Folder;
import io.sstkit.storage.MemoryDisk;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Keeping an SSTable whole must give what merging it would. */
public class UnchangedSSTablesTest {
    private static final List<String> KEYS =
            IntStream.range(0, 16)
                    .mapToObj(i -> "k" + i)
                    .sorted(Comparator.comparingLong(key -> FactCursor.key(key).token()))
                    .toList();

    /** Enough, when it does not compress, for an SSTable not to count as small. */
    private static final String LARGE = noise(1_650_000);

    private final FactDirectory table = FactDirectory.inMemory();

    private static String noise(int length) {
        byte[] bytes = new byte[length];
        new Random(1).nextBytes(bytes);
        return Base64.getEncoder().encodeToString(bytes);
    }

    /** The facts of a large SSTable with the key at this place in token order. */
    public static List<Fact> large(int key) {
        return new ArrayList<>(Model.parse(KEYS.get(key) + "/99 city=" + LARGE + " @50"));
    }

    private static CompactionOptions options(long now) {
        return FactDirectory.at(now).threads(8).graceSeconds(4);
    }

    private RewriteResult compact() {
        return table.job(options(FIRST_SECOND), null).run();
    }

    @Test
    void randomTablesEndAsAFullMergeLeavesThem() {
        int unchanged = 0;
        for (int seed = 0; seed < 12; seed++) {
            Random random = new Random(seed * 0x9E3779B97F4A7C15L);
            FactDirectory directory = FactDirectory.inMemory();
            directory.addAll(Version.NB, Lineage.NONE, sstables(random));
            long now = FIRST_SECOND - 2 + random.nextInt(12);
            List<Fact> expected = copy(directory, options(now).only(directory.names())).merged();

            assertThat(copy(directory, options(now)).merged()).isEqualTo(expected);
            RewriteResult dry = directory.job(options(now), null).dryRun();
            RewriteResult real = directory.job(options(now), null).run();
            assertThat(directory.merged()).as("seed %d", seed).isEqualTo(expected);
            assertThat(directory.names()).containsAll(real.unchanged());
            assertThat(directory.names()).hasSameElementsAs(real.after().sstables());
            assertThat(dry.after().bytes()).isEqualTo(real.after().bytes());
            long rows =
                    directory.read(
                            t -> t.sstables().stream().mapToLong(s -> s.stats().rows()).sum());
            assertThat(real.after().rows()).isEqualTo(rows);
            assertNoOverlap(directory);
            unchanged += real.unchanged().size();
        }
        assertThat(unchanged).isBetween(5, 25);
    }

    /** In each quarter of the keys, perhaps a large SSTable and perhaps a small one. */
    private static List<List<Fact>> sstables(Random random) {
        RandomFacts facts = new RandomFacts(random, KEYS.size(), 4, 0);
        List<List<Fact>> sstables = new ArrayList<>();
        for (int first = 0; first < KEYS.size(); first += 4) {
            List<String> keys = KEYS.subList(first, first + 4);
            boolean hasLarge = random.nextInt(3) > 0;
            if (hasLarge) {
                List<Fact> large = large(first + 1);
                facts.facts(random.nextInt(20)).stream()
                        .filter(fact -> keys.contains(fact.key()))
                        .forEach(large::add);
                sstables.add(large);
            }
            if (!hasLarge || random.nextInt(3) == 0) {
                sstables.add(
                        facts.facts(60).stream()
                                .filter(fact -> keys.contains(fact.key()))
                                .toList());
            }
        }
        return sstables;
    }

    private static FactDirectory copy(FactDirectory source, CompactionOptions options) {
        Folder out = MemoryDisk.newFolder();
        source.job(options, out).run();
        return new FactDirectory(out);
    }

    private static void assertNoOverlap(FactDirectory directory) {
        List<TokenRange> ranges =
                directory.read(t -> t.sstables().stream().map(SSTable::tokens).toList());
        for (TokenRange range : ranges) {
            assertThat(ranges.stream().filter(range::overlaps)).hasSize(1);
        }
    }

    @Test
    void aDamagedChunkAmongSoundPartitionsIsFoundUnread() {
        List<Fact> facts = large(1);
        facts.addAll(Model.parse(KEYS.get(0) + "/1 city=x @1\n" + KEYS.get(2) + "/1 city=y @1"));
        Descriptor sstable = table.add(facts);
        assertThat(compact().unchanged()).containsExactly(sstable.name());
        byte[] data = Damage.contentOf(sstable, Component.DATA);
        data[data.length / 2] ^= 1;
        Damage.replace(sstable, Component.DATA, data);

        assertThatThrownBy(this::compact).hasMessageContaining("checksum");
        assertThatThrownBy(() -> copy(table, options(FIRST_SECOND)))
                .hasMessageContaining("checksum");
    }

    @Test
    void aFilterThatHidesKeysIsBuiltAnew() {
        Descriptor sstable = table.add(large(1));
        byte[] filter = Damage.contentOf(sstable, Component.FILTER);
        Arrays.fill(filter, 2 * Integer.BYTES, filter.length, (byte) 0);
        Damage.replace(sstable, Component.FILTER, filter);

        assertThat(compact().unchanged()).isEmpty();
        assertThat(compact().unchanged()).hasSize(1);
    }

    /**
     * These components have no checksums. Harmless are the local time of a deletion that does not
     * exist, and a trie's count of blocks.
     */
    @ParameterizedTest
    @CsvSource({
        "NB, INDEX, '[8, 9, 10, 11]'",
        "NB, SUMMARY, []",
        "NB, DIGEST, []",
        "NB, TOC, []",
        "DA, ROWS, [29]",
        "DA, PARTITIONS, []"
    })
    void damageToAnyByteIsNoticed(Version version, Component component, String harmless) {
        List<Fact> facts = large(1);
        facts.addAll(Model.parse(KEYS.get(1) + "/100 city=z @1\n" + KEYS.get(2) + "/1 city=y @1"));
        table.addAll(version, Lineage.NONE, List.of(facts));
        Descriptor sstable = table.read(t -> t.sstables().get(0).descriptor());
        assertThat(compact().unchanged()).hasSize(1);
        byte[] sound = Damage.contentOf(sstable, component);
        List<Integer> unnoticed = new ArrayList<>();
        for (int at = 0; at < sound.length; at++) {
            byte[] damaged = sound.clone();
            damaged[at] ^= 1;
            Damage.replace(sstable, component, damaged);
            try (Table read = Table.open(List.of(sstable), Model.SCHEMA)) {
                if (IntegrityCheck.passes(read.sstables().get(0), 128, bytes -> {})) {
                    unnoticed.add(at);
                }
            }
        }
        assertThat(unnoticed).hasToString(harmless);
    }

    @Test
    void aWrongPositionInTheIndexIsMended() {
        List<Fact> facts = large(1);
        facts.addAll(Model.parse(KEYS.get(2) + "/1 city=y @1\n" + KEYS.get(3) + "/1 city=z @1"));
        Descriptor sstable = table.add(facts);
        byte[] index = Damage.contentOf(sstable, Component.INDEX);
        String key = KEYS.get(2);
        // The last byte of the middle entry's position, which is a vint of four bytes.
        index[new String(index, ISO_8859_1).indexOf(key) + key.length() + 3] ^= 1;
        Damage.replace(sstable, Component.INDEX, index);

        assertThat(table.job(options(FIRST_SECOND), MemoryDisk.newFolder()).run().unchanged())
                .isEmpty();
        assertThat(compact().unchanged()).isEmpty();
        assertThat(compact().unchanged()).hasSize(1);
    }

    @Test
    void whatIsAskedForIsWrittenAnew() {
        table.add(large(0));
        table.add(large(1));

        assertThat(compact().unchanged()).hasSize(2);
        for (CompactionOptions options :
                List.of(
                        options(0).version("oa"),
                        options(0).compression("zstd"),
                        options(0).sstableSize(3 << 20),
                        options(0).only(table.names()))) {
            assertThat(table.job(options, null).dryRun().unchanged()).isEmpty();
        }
    }

    @Test
    void thoseMuchSmallerThanAnOutputAreJoined() {
        for (int key = 0; key < 3; key++) {
            table.add(large(key));
        }

        assertThat(table.compact(options(0).threads(1)).after().sstables()).hasSize(1);
    }

    @Test
    void aDroppedColumnGoes() {
        table.add(large(0));
        table.commit(
                change ->
                        change.schema(
                                Model.CQL + "ALTER TABLE ks.people DROP city USING TIMESTAMP 60;"));

        assertThat(compact().unchanged()).isEmpty();
        assertThat(table.merged()).isEmpty();
    }
}

package io.sstkit.compactor;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.sstkit.compactor.job.CopyDestination;
import io.sstkit.compactor.job.RewriteJob;
import io.sstkit.compactor.job.RewriteSource;
import io.sstkit.compactor.recover.Recovery;
import io.sstkit.core.model.CursorContract;
import io.sstkit.core.model.Fact;
import io.sstkit.core.model.Model;
import io.sstkit.core.model.RandomFacts;
import io.sstkit.core.row.Scan;
import io.sstkit.core.row.Times;
import io.sstkit.format.directory.Provenance;
import io.sstkit.format.statistics.Lineage;
import io.sstkit.format.version.Descriptor;
import io.sstkit.format.version.Version;
import io.sstkit.storage.Folder;
import io.sstkit.storage.LocalFolder;
import io.sstkit.storage.MemoryDisk;
import io.sstkit.table.CopyLocation;
import io.sstkit.table.SourceOptions;
import io.sstkit.table.TableSource;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Looking back and recovering against the model, on write times so dense that all edges occur. */
class HistoryTest {
    private static final int SEEDS = 150;

    /** With so little, every merge of more than eight SSTables goes through scratch files. */
    private static final long TIGHT_MEMORY = 1 << 20;

    private final FactDirectory table = FactDirectory.inMemory();

    /** Each SSTable's facts, without those that it shadows itself and so cannot store. */
    private static List<List<Fact>> sstables(int seed) {
        RandomFacts facts = new RandomFacts(new Random(seed * 0x9E3779B97F4A7C15L), 3, 3, 0);
        return Stream.generate(() -> Model.merge(facts.facts(10)))
                .limit(seed % 10 == 0 ? 20 : 7)
                .toList();
    }

    private static FactDirectory write(List<List<Fact>> sstables) {
        FactDirectory directory = FactDirectory.inMemory();
        directory.addAll(Version.NB, FactDirectory.REPAIRED, sstables);
        return directory;
    }

    private static boolean deletesWholeMap(Fact fact) {
        return fact.column().equals("tags") && fact.path().isEmpty();
    }

    /** What the same SSTable has in the same row, one microsecond later. */
    private static Stream<Fact> justAbove(Fact fact, List<Fact> sstable) {
        return sstable.stream()
                .filter(other -> other.key().equals(fact.key()) && other.first() == fact.first())
                .filter(other -> other.timestamp() == fact.timestamp() + 1)
                .filter(other -> other.kind() == Fact.Kind.LIVENESS || !other.column().isEmpty());
    }

    private static long statementTime(Fact fact, List<Fact> sstable) {
        boolean assigned = deletesWholeMap(fact) && justAbove(fact, sstable).findAny().isPresent();
        return fact.timestamp() + (assigned ? 1 : 0);
    }

    private static boolean makesRoom(Fact fact, List<Fact> sstable) {
        return deletesWholeMap(fact)
                && justAbove(fact, sstable).anyMatch(other -> !other.path().isEmpty());
    }

    private static List<Fact> values(List<Fact> facts) {
        return Model.live(facts, 0).stream().map(fact -> fact.at(0)).toList();
    }

    private static List<Fact> both(List<Fact> some, List<Fact> more) {
        return Stream.concat(some.stream(), more.stream()).toList();
    }

    /** Runs a job in tasks, as Spark would, and returns what it wrote. */
    private static FactDirectory run(
            FactDirectory from, SourceOptions options, UnaryOperator<RewriteJob> change) {
        Folder out = MemoryDisk.newFolder();
        RewriteSource source =
                new RewriteSource(List.of(CopyLocation.of(from.folder())), options, false);
        from.compactInTasks(
                change.apply(RewriteJob.of(source, new CopyDestination(out, false))),
                2,
                TIGHT_MEMORY,
                all -> all);
        return new FactDirectory(out);
    }

    private static FactDirectory recover(FactDirectory from, Recovery recovery) {
        return run(from, SourceOptions.DEFAULT, recovery::applyTo);
    }

    private static Recovery deleted(long first, long last) {
        return deleted(first, last, Recovery.OnAmbiguous.STOP);
    }

    private static Recovery deleted(long first, long last, Recovery.OnAmbiguous rule) {
        return new Recovery(
                Recovery.Cause.DELETED, Times.ofMicros(first), Times.ofMicros(last), null, rule);
    }

    private static Recovery expired(long first, long last) {
        return new Recovery(
                Recovery.Cause.EXPIRED,
                Instant.ofEpochSecond(first),
                Instant.ofEpochSecond(last),
                null,
                Recovery.OnAmbiguous.STOP);
    }

    @Test
    void aTableAsOfATimeIsTheMergeOfWhatWasWrittenByThen() {
        for (int seed = 0; seed < SEEDS; seed++) {
            List<List<Fact>> sstables = sstables(seed);
            long asOf = seed % 17;
            List<Fact> early = new ArrayList<>();
            sstables.forEach(
                    sstable ->
                            sstable.stream()
                                    .filter(fact -> statementTime(fact, sstable) <= asOf)
                                    .forEach(early::add));
            FactDirectory directory = write(sstables);
            SourceOptions options = SourceOptions.DEFAULT.withAsOf(Times.ofMicros(asOf));

            try (TableSource source = TableSource.open(directory.folder(), options)) {
                for (boolean reversed : List.of(false, true)) {
                    assertThat(
                                    CursorContract.read(
                                            source.table().cursor(Scan.ALL.withReversed(reversed)),
                                            reversed))
                            .as("seed %d", seed)
                            .isEqualTo(Model.merge(early));
                }
            }
            FactDirectory copy = run(directory, options, job -> job);
            assertThat(copy.merged()).as("seed %d", seed).isEqualTo(Model.merge(early));
            assertThat(copy.lineages()).noneMatch(Lineage::isRepaired);
        }
    }

    @Test
    void anImportGivesTheTableThatNeverSawTheDeletions() {
        int recoveredFacts = 0;
        for (int seed = 0; seed < SEEDS; seed++) {
            List<List<Fact>> sstables = sstables(seed);
            long first = 1 + seed % 8;
            long last = first + seed % 7;
            List<Fact> spared = new ArrayList<>();
            for (List<Fact> sstable : sstables) {
                Predicate<Fact> undone =
                        fact ->
                                fact.isDeletion()
                                        && !makesRoom(fact, sstable)
                                        && statementTime(fact, sstable) >= first
                                        && statementTime(fact, sstable) <= last;
                sstable.stream().filter(undone.negate()).forEach(spared::add);
            }
            FactDirectory directory = write(sstables);

            List<Fact> recovered =
                    recover(directory, deleted(first, last, Recovery.OnAmbiguous.UNDO)).merged();

            List<Fact> before = directory.merged();
            List<Fact> after = both(before, recovered);
            assertThat(values(after)).as("seed %d", seed).isEqualTo(values(spared));
            assertThat(values(after))
                    .as("only what was missing")
                    .hasSize(values(before).size() + recovered.size());
            assertThat(
                            values(
                                    both(
                                            before,
                                            recovered.stream()
                                                    .map(fact -> fact.at(fact.timestamp() - 1))
                                                    .toList())))
                    .as("dated no higher than need be")
                    .isEqualTo(values(before));
            recoveredFacts += recovered.size();
        }
        assertThat(recoveredFacts).isGreaterThan(SEEDS);
    }

    @Test
    void anImportTakesAwayTheTtlsThatEndInTheWindow() {
        long first = RandomFacts.FIRST_SECOND + 2;
        long last = RandomFacts.FIRST_SECOND + 6;
        for (int seed = 0; seed < SEEDS; seed++) {
            // Else a random tombstone could pass for what compaction leaves of an expired value.
            FactDirectory directory =
                    write(
                            sstables(seed).stream()
                                    .map(
                                            facts ->
                                                    facts.stream()
                                                            .map(
                                                                    fact ->
                                                                            fact.isDeletion()
                                                                                    ? timed(
                                                                                            fact,
                                                                                            fact
                                                                                                    .timestamp(),
                                                                                            0,
                                                                                            500)
                                                                                    : fact)
                                                            .toList())
                                    .toList());

            assertThat(recover(directory, expired(first, last)).merged())
                    .as("seed %d", seed)
                    .isEqualTo(
                            directory.merged().stream()
                                    .filter(
                                            fact ->
                                                    fact.localTime() >= first
                                                            && fact.localTime() <= last)
                                    .map(fact -> timed(fact, fact.timestamp() + 1, 0, Times.NEVER))
                                    .toList());
        }
    }

    private static Fact timed(Fact fact, long timestamp, int ttl, long localTime) {
        return new Fact(
                fact.kind(),
                fact.key(),
                fact.first(),
                fact.last(),
                fact.column(),
                fact.path(),
                fact.value(),
                timestamp,
                ttl,
                localTime);
    }

    @Test
    void aSnapshotsValueIsRecoveredFromUnderTheTombstoneThatCompactionMadeOfIt() {
        table.add("ada/1 city=Oslo @10 ttl=60 at=560\nada/2 city=Lima @10 ttl=60 at=560");
        table.add("ada/1 city deleted @10 at=500\nada/2 city deleted @10 at=530");

        assertThat(recover(table, expired(560, 560)).merged())
                .isEqualTo(Model.parse("ada/1 city=Oslo @11"));
    }

    @Test
    void whatCompactionLeftOfAnExpiredOverwriteIsNoDeletion() {
        table.add("ada/1 city=Oslo @1\nada/2 tags[x]=a @1\nada/3 city=Lima @1\nada/4 city=Rome @1");
        table.add(
                """
                ada/2 tags deleted @9 at=500
                ada/2 tags[y] deleted @10 at=500
                ada/3 exists @10 ttl=60 at=560
                ada/3 city deleted @10 at=500
                ada/3 tags[y]=b @10 ttl=60 at=560
                ada/4 exists @8 ttl=60 at=560
                ada/4 city deleted @10 at=500
                """);
        Descriptor expiring =
                table.add("ada/1 exists @10 ttl=60 at=560\nada/1 city=Bern @10 ttl=60 at=560");
        table.add("ada/1 exists @10 ttl=60 at=560\nada/1 city deleted @10 at=500");
        table.commit(change -> change.remove(List.of(expiring)));
        // The last deletion of the value is sure, and the earlier one is not.
        table.add("ada/1 deleted @12 at=600");

        assertThatThrownBy(() -> recover(table, deleted(5, 15)))
                .hasMessageContaining("--on-ambiguous");
        assertThat(recover(table, deleted(5, 15, Recovery.OnAmbiguous.KEEP)).merged())
                .isEqualTo(
                        Model.parse(
                                "ada/1 exists @13 ttl=60 at=560\nada/3 city=Lima @11\nada/4 city=Rome @11"));
    }

    @Test
    void aCompactedCollectionTombstoneIsInDoubtOnlyIfElementsCameLater() {
        table.add("ada/1 tags[x]=a @1");
        Descriptor input = table.add("ada/1 tags deleted @9 at=500");
        table.add("ada/1 tags deleted @9 at=500");
        table.commit(change -> change.remove(List.of(input)));
        assertThat(recover(table, deleted(5, 15)).merged())
                .isEqualTo(Model.parse("ada/1 tags[x]=a @10"));

        table.add("ada/1 tags[y]=b @20");
        assertThatThrownBy(() -> recover(table, deleted(5, 15))).hasMessageContaining("assignment");
    }

    @Test
    void theJavaApiRecoversAndItsDryRunOnlyCounts(@TempDir Path root) {
        new FactDirectory(LocalFolder.of(root))
                .addAll(
                        Version.NB,
                        Lineage.NONE,
                        List.of(
                                Model.parse("ada/1 city=Oslo @1\nada/2 city=Lima @1"),
                                Model.parse("ada/1..2 deleted @10 at=500")));
        List<Path> sources = List.of(root.resolve("ks/people"));
        Path out = root.resolve("undo");
        Recoverer recover =
                Recoverer.deletedBetween(Times.ofMicros(5), Times.ofMicros(15)).where("number = 2");

        assertThat(recover.dryRun(out, sources).after().rows()).isEqualTo(1);
        assertThat(out).doesNotExist();
        recover.into(out, sources);
        assertThat(new FactDirectory(LocalFolder.of(out)).merged())
                .isEqualTo(Model.parse("ada/2 city=Lima @11"));
    }

    @Test
    void theOutputClaimsNothingOfItsSourceAndASecondRecoveryFindsNothing() {
        table.add(Version.NB, FactDirectory.REPAIRED, Model.parse("ada/1 city=Oslo @1"));
        table.add(Version.NB, FactDirectory.REPAIRED, Model.parse("ada deleted @10 at=500"));

        FactDirectory recovered = recover(table, deleted(10, 10));

        assertThat(recovered.lineages()).singleElement().matches(lineage -> !lineage.isRepaired());
        assertThat(recovered.provenance()).isEqualTo(Provenance.SHARE);
        table.add(recovered.merged());
        assertThat(recover(table, deleted(10, 10)).names()).isEmpty();
    }
}

package io.sstkit.compactor;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.sstkit.compactor.job.RewriteJob;
import io.sstkit.core.error.InvalidRequestException;
import io.sstkit.core.model.Fact;
import io.sstkit.core.model.Model;
import io.sstkit.core.model.RandomFacts;
import io.sstkit.core.schema.CompressionOptions;
import io.sstkit.core.schema.SchemaParser;
import io.sstkit.core.schema.TableSchema;
import io.sstkit.format.directory.Provenance;
import io.sstkit.format.statistics.Lineage;
import io.sstkit.format.version.Component;
import io.sstkit.format.version.Damage;
import io.sstkit.format.version.Descriptor;
import io.sstkit.format.version.Version;
import io.sstkit.storage.Folder;
import io.sstkit.storage.MemoryDisk;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class CompactorTest {
    private final MemoryDisk disk = new MemoryDisk();
    private final FactDirectory table = new FactDirectory(disk.root());

    private static CompactionOptions options() {
        return FactDirectory.at(9000).graceSeconds(100);
    }

    private void addTwo() {
        table.add("ada/1 city=Oslo @1\nbob/1 city=Lima @1");
        table.add("ada/1 deleted @2 at=500\neve/1 job=cook @2");
    }

    @Test
    void eachStateOfRepairIsCompactedApartAndKept() {
        UUID session = new UUID(1, 2);
        Lineage pending = new Lineage(0, 0, session, false, null, List.of(), Double.NaN);
        for (Lineage lineage : List.of(Lineage.NONE, FactDirectory.REPAIRED, pending)) {
            table.add(Version.NB, lineage, Model.parse("ada/1 city=Oslo @1"));
            table.add(Version.NB, lineage, Model.parse("ada/2 city=Rome @1"));
        }

        table.compact(options());

        assertThat(table.lineages()).containsExactly(Lineage.NONE, FactDirectory.REPAIRED, pending);
        assertThatThrownBy(() -> table.copy(options().convert().version("me"), report -> {}))
                .isInstanceOf(InvalidRequestException.class)
                .hasMessageContaining("unfinished repair");
    }

    @Test
    void theOutputHasTheHighestVersionAndKeepsColumnsThatTheSchemaLacks() {
        table.add(Version.OA, Lineage.NONE, Model.parse("ada/1 job=cook @1"));
        table.add(Version.ME, Lineage.NONE, Model.parse("ada/1 tags[a]=b @1"));
        List<Fact> before = table.merged();

        table.compact(options().schema(Model.CQL.replace("job text,", "")));

        assertThat(table.names()).containsExactly("oa-3-big");
        assertThat(table.merged()).isEqualTo(before);
    }

    @Test
    void aRowOfAViewGoesWithItsLivenessUnlessThatMayLieElsewhere() {
        TableSchema view =
                SchemaParser.parse(
                        "view.cql",
"""
CREATE TABLE ks.base (name text PRIMARY KEY, number int, city text);
CREATE MATERIALIZED VIEW ks.people AS SELECT * FROM ks.base
    WHERE name IS NOT NULL AND number IS NOT NULL PRIMARY KEY (name, number);
""",
                        null,
                        "people");
        table.add("ada/1 exists @1 ttl=60 at=560\nada/1 city=Oslo @1\nbob/1 city=Lima @1");
        table.add("bob/1 exists @2");

        table.compact(options().schema(view.toCql()).only(List.of("nb-1-big")));

        assertThat(table.merged()).isEqualTo(Model.parse("bob/1 exists @2\nbob/1 city=Lima @1"));
    }

    @Test
    void aSampleIsNotRefusedForTheSizeOfItsSource() {
        addTwo();
        Folder out = disk.root().child("sample");
        disk.setFreeSpace(100);
        RewriteJob whole = table.job(options(), out);
        RewriteJob sample = new Edits().sample(0.01).at(Instant.EPOCH).applyTo(whole);
        assertThat(whole.dryRun().warnings()).singleElement().asString().contains("100 B free");
        assertThat(sample.dryRun().warnings()).isEmpty();
    }

    @Test
    void aDryRunTellsWhatWouldStopTheRealOne() {
        addTwo();
        Folder out = MemoryDisk.newFolder();
        disk.setFreeSpace(100);
        assertThat(table.job(options(), null).dryRun().warnings())
                .singleElement()
                .asString()
                .contains("has 100 B free");
        RewriteJob copy = table.job(options(), out);
        assertThat(copy.dryRun().warnings()).isEmpty();
        copy.run();
        assertThatThrownBy(copy::dryRun).hasMessageContaining("already holds SSTables");
    }

    @Test
    void aDryRunReportsWhatTheRealOneThenDoes() {
        addTwo();
        disk.setReadOnly(true);
        Report planned = Report.of(table.job(options(), null).dryRun());
        disk.setReadOnly(false);

        Report done = table.compact(options());

        assertThat(planned)
                .usingRecursiveComparison()
                .ignoringFields("after.sstables")
                .isEqualTo(done);
        assertThat(done.before().rows()).isEqualTo(4);
        assertThat(done.after().rows()).isEqualTo(2);
    }

    @Test
    void aCopyIsWholeOnlyIfItsSourceIsAndAllOfItWasTaken() {
        addTwo();
        FactDirectory foreign = FactDirectory.inMemory().foreign();
        foreign.add("ada/1 city=Oslo @1");
        disk.setReadOnly(true);

        assertThat(provenanceOfCopy(table, options())).isEqualTo(Provenance.WHOLE);
        assertThat(provenanceOfCopy(table, options().only(List.of("nb-2-big")).wholeTable(true)))
                .isEqualTo(Provenance.SHARE);
        assertThat(provenanceOfCopy(foreign, options().convert())).isEqualTo(Provenance.FOREIGN);
        assertThat(provenanceOfCopy(foreign, options().wholeTable(true)))
                .isEqualTo(Provenance.WHOLE);
    }

    private static Provenance provenanceOfCopy(FactDirectory source, CompactionOptions options) {
        return source.copy(options, report -> {}).provenance();
    }

    @Test
    void aCopyNeverLandsBesideOtherSSTables() {
        addTwo();

        assertThatThrownBy(() -> table.job(options(), disk.root()).run())
                .isInstanceOf(InvalidRequestException.class)
                .hasMessageContaining("already holds SSTables");
    }

    @ParameterizedTest
    @EnumSource(names = {"ME", "NB", "OA", "DA"})
    void aConversionKeepsEachSSTableAsItIs(Version version) {
        table.addAll(Version.OA, FactDirectory.REPAIRED, RandomHistory.of(4, 6).sstables());
        CompactionOptions options =
                FactDirectory.at(2_000_000_000)
                        .convert()
                        .version(version.letters())
                        .compression("zstd");
        List<String> warnings = new ArrayList<>();

        FactDirectory copy = table.copy(options, report -> warnings.addAll(report.warnings()));

        assertThat(copy.storedIn(copy.names())).isEqualTo(table.storedIn(table.names()));
        assertThat(copy.names()).allMatch(name -> name.startsWith(version.letters()));
        assertThat(copy.lineages()).isEqualTo(table.lineages());
        CompressionOptions written = copy.read(t -> t.sstables().get(0).data().compression());
        assertThat(written.codec()).isEqualTo(CompressionOptions.Codec.ZSTD);
        assertThat(warnings)
                .hasSize(version == Version.ME ? 1 : 0)
                .allMatch(w -> w.contains("Zstd"));
    }

    @Test
    void anExpiryAfter2038SurvivesCompactionButIsRefusedForNb() {
        List<Fact> late = Model.parse("ada/1 city=Oslo @1 ttl=630720000 at=2430720000");
        table.add(Version.OA, Lineage.NONE, late);

        table.compact(FactDirectory.at(1_800_000_000));

        assertThat(table.merged()).isEqualTo(late);
        assertThatThrownBy(() -> table.copy(options().convert().version("nb"), report -> {}))
                .hasMessageContaining("--sstable-version oa");
    }

    @Test
    void tooLittleSpaceIsFoundBeforeAnythingIsWritten() {
        addTwo();
        disk.setFreeSpace(100);

        assertThatThrownBy(() -> table.compact(options())).hasMessageContaining("has 100 B free");
        assertThat(table.names()).containsExactly("nb-1-big", "nb-2-big");
    }

    @Test
    void aFullyExpiredSSTableIsNotRead() {
        Descriptor expired = table.add("ada/1 city=Oslo @1 ttl=60 at=560");
        byte[] data = table.folder().readAll(expired.fileName(Component.DATA));
        Damage.replace(expired, Component.DATA, new byte[data.length]);

        Report report = table.compact(options().wholeTable(true));

        assertThat(report.droppedUnread()).containsExactly(expired.name());
        assertThat(table.names()).isEmpty();
    }

    @Test
    void indexComponentsAreReportedAndGoWithTheirSSTable() {
        String index = table.add("ada/1 city=Oslo @1").name() + "-SAI+aa+GroupComplete.db";
        table.folder().writeAll(index, new byte[1]);

        assertThat(table.compact(options()).warnings()).singleElement().asString().contains(index);
        assertThat(table.folder().exists(index)).isFalse();
    }

    @Test
    void threadsShareALargeJobAndReportAllOfItsProgress() {
        table.with("WITH compression = {'enabled': false};");
        RandomFacts facts = new RandomFacts(new Random(1), 400, 20, 8000);
        table.addAll(Version.NB, Lineage.NONE, List.of(facts.facts(1500), facts.facts(1500)));
        List<Fact> before = table.merged();
        AtomicLong left = new AtomicLong(Long.MAX_VALUE);

        table.compact(
                options()
                        .threads(2)
                        .listener((done, total) -> left.accumulateAndGet(total - done, Math::min)));

        assertThat(table.names()).hasSize(2);
        assertThat(table.merged()).isEqualTo(before);
        assertThat(left.get()).isBetween(0L, 100L);
    }

    @Test
    void passesNeverPurgeWhatALaterInputStillNeeds() {
        List<List<Fact>> sstables = new ArrayList<>();
        sstables.add(Model.parse("ada deleted @500 at=500\nbob/0 city=Lima @1"));
        for (int i = 1; i < 100; i++) {
            sstables.add(
                    Model.parse("ada/%d city=Oslo @%d\nbob/%d city=Lima @1".formatted(i, i, i)));
        }
        table.addAll(Version.NB, Lineage.NONE, sstables);

        table.compact(options().memory(1));

        assertThat(table.merged()).hasSize(100).allMatch(fact -> fact.key().equals("bob"));
        assertThat(disk.paths()).noneMatch(path -> path.contains("scratch"));
    }
}

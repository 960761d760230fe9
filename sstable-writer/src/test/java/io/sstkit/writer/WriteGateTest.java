package io.sstkit.writer;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.sstkit.core.error.InvalidRequestException;
import io.sstkit.core.error.MalformedValueException;
import io.sstkit.core.row.RowCursor;
import io.sstkit.core.row.Scan;
import io.sstkit.core.row.Times;
import io.sstkit.core.schema.SchemaParser;
import io.sstkit.format.directory.Provenance;
import io.sstkit.format.sstable.Table;
import io.sstkit.storage.LocalFolder;
import io.sstkit.table.directory.Change;
import io.sstkit.table.directory.DirectorySnapshot;
import io.sstkit.table.directory.Staging;
import io.sstkit.table.directory.WriterOptions;
import io.sstkit.table.directory.WriterSession;
import io.sstkit.table.purge.PurgeHorizon;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What a directory demands of new data, seen through the API. */
class WriteGateTest {
    private static final String CQL =
            """
            CREATE KEYSPACE ks WITH replication = {'class': 'SimpleStrategy', 'replication_factor': 1};
            CREATE TABLE ks.t (k int PRIMARY KEY, v text, s set<int>, l list<int>);
            """;
    private static final String INSERT_AT = "INSERT INTO t (k) VALUES (1) USING TIMESTAMP ?";
    private static final String DELETE = "DELETE FROM t WHERE k = 1";
    private static final Instant FIRST_KEY = Instant.parse("2026-01-01T00:00:00.000001Z");

    @TempDir Path out;

    private Published write(String statement, Object... values) {
        return write(BulkWriter.builder(CQL), statement, values);
    }

    private Published write(BulkWriterBuilder options, String statement, Object... values) {
        try (BulkWriter writer = options.open(out)) {
            writer.prepare(statement).write(values);
            return writer.finish();
        }
    }

    @Test
    void waitsForTheClockToPassAWriteThatIsALittleAhead() {
        Instant ahead = Instant.now().plusMillis(1200);
        write(INSERT_AT, ahead);

        long loadTime = write(DELETE).writeTime();

        assertThat(loadTime - 1).isGreaterThan(Times.toMicros(ahead));
        assertThat(Times.toMicros(Instant.now())).isGreaterThanOrEqualTo(loadTime);
    }

    @Test
    void remembersTheTimesOfSSTablesThatANodeHasImported() throws IOException {
        Clock behind = Clock.fixed(Instant.parse("2026-01-01T00:00:00Z"), ZoneOffset.UTC);
        write(
                BulkWriter.builder(CQL).clock(behind),
                INSERT_AT,
                Instant.parse("2026-01-01T00:00:55Z"));
        try (Stream<Path> files = Files.list(out.resolve("ks/t"))) {
            for (Path file : files.filter(each -> each.toString().contains("-big-")).toList()) {
                Files.delete(file);
            }
        }

        assertThat(Times.ofMicros(write(BulkWriter.builder(CQL).clock(behind), DELETE).writeTime()))
                .isEqualTo("2026-01-01T00:00:55.000002Z");
    }

    @Test
    void everyShareCounts() {
        String ring =
                """
                Datacenter: dc1
                ==========
                Address Rack Status State Load Owns Token
                    100
                10.0.0.1  r1  Up  Normal  1 KiB  ?  0
                10.0.0.2  r1  Up  Normal  1 KiB  ?  100
                """;
        BulkWriterBuilder options = BulkWriter.builder(CQL).ring(ring);
        write(options, INSERT_AT, Instant.parse("2200-01-01T00:00:00Z"));

        assertThatThrownBy(() -> write(options, DELETE))
                .isInstanceOf(InvalidRequestException.class)
                .hasMessageContainingAll("ahead of the clock", "USING TIMESTAMP");
        write(
                options,
                "DELETE FROM t USING TIMESTAMP ? WHERE k = 1",
                Instant.parse("2200-01-02T00:00:00Z"));
    }

    @ParameterizedTest
    @ValueSource(longs = {1_798_761_600L, 1_798_761_600_000L, 1_798_761_600_000_000_000L})
    void refusesAWriteTimeInAnotherUnit(long time) {
        assertThatThrownBy(() -> write(INSERT_AT, time))
                .isInstanceOf(MalformedValueException.class)
                .hasMessageContaining("looks like seconds, milliseconds or nanoseconds");
    }

    @Test
    void refusesOldWritesWholeButTakesOldDeletions() {
        write(INSERT_AT, 1L);
        try (WriterSession session =
                        WriterSession.open(
                                LocalFolder.of(out.resolve("ks/t")), WriterOptions.of("test"));
                Staging staging = session.stage()) {
            Change purge = staging.change();
            new PurgeHorizon(10).recordIn(purge);
            purge.commit();
        }
        try (BulkWriter writer = BulkWriter.open(CQL, out)) {
            Statement swap =
                    writer.prepare(
                            "UPDATE t USING TIMESTAMP 10 SET s = s - ?, s = s + ? WHERE k = 1");
            assertThatThrownBy(() -> swap.write(Set.of(1), Set.of(2)))
                    .isInstanceOf(MalformedValueException.class)
                    .hasMessageContaining("allowOldWrites");
            assertThat(writer.finish().dataFiles()).isEmpty();
        }
        write("DELETE v FROM t USING TIMESTAMP 3 WHERE k = 1");
        write(INSERT_AT, 11L);
        write(BulkWriter.builder(CQL).allowOldWrites(), INSERT_AT, 10L);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                DELETE,
                "DELETE v FROM t WHERE k = 1",
                "UPDATE t SET s = s - {1} WHERE k = 1"
            })
    void aDirectoryThatBeganWithDeletionsIsNotTheWholeTable(String deletion) {
        write(deletion);
        try (DirectorySnapshot after = DirectorySnapshot.of(write(INSERT_AT, 1L).directory())) {
            assertThat(after.provenance()).isEqualTo(Provenance.DELETIONS);
        }
    }

    /** Writes so many keys a millisecond apart, and then the last. */
    private Published writeInstants(int count, Instant last) {
        try (BulkWriter writer =
                BulkWriter.builder("CREATE TABLE p (at timestamp PRIMARY KEY)")
                        .memory(16 << 20)
                        .open(out)) {
            Statement insert = writer.prepare("INSERT INTO p (at) VALUES (?)");
            for (int i = 0; i < count; i++) {
                insert.write(FIRST_KEY.plusMillis(i));
            }
            insert.write(last);
            return writer.finish();
        }
    }

    @Test
    void instantsThatRoundToOneKeyAreFoundFarApart() {
        assertThatThrownBy(() -> writeInstants(100_000, FIRST_KEY.plusMillis(84_000).plusNanos(1)))
                .hasMessageContaining("at = '2026-01-01T00:01:24.000Z'");
    }

    /** The keys fill several of the tables that are kept in memory. */
    @Test
    void theyAreFoundHoweverFarApart() {
        assertThatThrownBy(() -> writeInstants(200_000, FIRST_KEY.plusNanos(1)))
                .hasMessageContaining("all digits of at.");
    }

    @Test
    void theVerySameInstantMayComeAgain() {
        assertThat(writeInstants(200_000, FIRST_KEY).dataFiles()).isNotEmpty();
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "k = 1 AND c = 1           | false | WHOLE",
                "k = 1 AND c > 0           | false | WHOLE",
                "k = 1                     | false | WHOLE",
                "k = 1 AND c = 2           | false | DELETIONS",
                "k = 1 AND c > 1 AND c < 3 | false | DELETIONS",
                "k = 2                     | false | DELETIONS",
                "k = 1                     | true  | DELETIONS",
                "k = 1 AND c = 1           | true  | DELETIONS"
            })
    void aFirstLoadIsNotWholeIfItDeletesWhatItDidNotWrite(
            String where, boolean deletesFirst, Provenance expected) {
        List<String> statements =
                new ArrayList<>(
                        List.of(
                                "INSERT INTO p (k, c) VALUES (1, 1)",
                                "INSERT INTO p (k, c) VALUES (1, 3)"));
        statements.add(deletesFirst ? 0 : 2, "DELETE FROM p WHERE " + where);
        try (BulkWriter writer =
                BulkWriter.open("CREATE TABLE p (k int, c int, PRIMARY KEY (k, c))", out)) {
            statements.forEach(statement -> writer.prepare(statement).write());
            try (DirectorySnapshot after = DirectorySnapshot.of(writer.finish().directory())) {
                assertThat(after.provenance()).isEqualTo(expected);
            }
        }
    }

    @Test
    void laterDeletionsLeaveADirectoryWhole() {
        write(INSERT_AT, 1L);
        try (DirectorySnapshot after = DirectorySnapshot.of(write(DELETE).directory())) {
            assertThat(after.provenance()).isEqualTo(Provenance.WHOLE);
        }
    }

    @Test
    void appendsOfTwoLoadsWithLogicalTimesAreBothKept() {
        String append = "UPDATE t USING TIMESTAMP ? SET l = l + ? WHERE k = 1";
        write(append, 5L, List.of(1));
        try (DirectorySnapshot after =
                        DirectorySnapshot.of(write(append, 6L, List.of(2)).directory());
                Table table = Table.open(after.sstables(), SchemaParser.parse(CQL));
                RowCursor rows = table.cursor(Scan.ALL)) {
            assertThat(rows.nextPartition() && rows.nextRow()).isTrue();
            assertThat(rows.row().cellCount()).isEqualTo(2);
        }
    }
}

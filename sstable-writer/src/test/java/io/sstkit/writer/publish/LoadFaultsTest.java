package io.sstkit.writer.publish;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.sstkit.core.model.CursorContract;
import io.sstkit.core.model.Fact;
import io.sstkit.core.model.Model;
import io.sstkit.core.row.Scan;
import io.sstkit.core.schema.TableSchema;
import io.sstkit.core.token.Partitioner;
import io.sstkit.format.sstable.Table;
import io.sstkit.format.version.Version;
import io.sstkit.storage.MemoryDisk;
import io.sstkit.table.SourceOptions;
import io.sstkit.table.TableSource;
import io.sstkit.table.directory.DirectorySnapshot;
import io.sstkit.table.directory.WriterOptions;
import io.sstkit.writer.mutation.Mutation;
import io.sstkit.writer.sort.MutationBatch;
import java.nio.charset.StandardCharsets;
import java.time.Clock;
import java.util.HashSet;
import java.util.List;
import java.util.OptionalLong;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Fails each file operation of a load in turn, from opening the directory to closing it. */
class LoadFaultsTest {
    private static final int KEYS = 20;
    private static final WriteOptions OPTIONS =
            new WriteOptions(Partitioner.MURMUR3, Version.NB, 1 << 20, 1 << 20, 1, false);

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aFaultLeavesAllOfTheLoadOrNoneAndTheNextWriterCleansUp(boolean fatal) {
        MemoryDisk prepared = new MemoryDisk();
        load(prepared, 1);
        Set<String> seen = new HashSet<>();
        for (int n = 1; ; n++) {
            MemoryDisk disk = prepared.afterPowerCut();
            if (fatal) {
                disk.crashAt(n);
            } else {
                disk.failAt(n);
            }
            Throwable failure = catchThrowable(() -> load(disk, 2));
            if (!disk.faulted()) {
                break;
            }
            for (MemoryDisk next : List.of(disk.afterPowerCut(new Random(n)), disk.afterKill())) {
                String value = valueOfEveryRow(next);
                assertThat(value).isIn(failure == null ? List.of("2") : List.of("1", "2"));
                seen.add(value);

                load(next, 3);
                assertThat(valueOfEveryRow(next)).isEqualTo("3");
                assertThat(next.paths())
                        .noneMatch(path -> path.matches(".*(\\.log|/work/.+|/commit/)"));
            }
        }
        assertThat(seen).containsOnly("1", "2");
    }

    private static void load(MemoryDisk disk, int number) {
        try (TableWriter table =
                        TableWriter.open(
                                disk.root(), Model.SCHEMA, OPTIONS, WriterOptions.of("test"));
                Publication load = table.beginLoad(Clock.systemUTC(), OptionalLong.of(number))) {
            TableSchema schema = table.schema();
            MutationBatch batch = load.sorter().newBatch();
            for (int key = 0; key < KEYS; key++) {
                Mutation row = new Mutation(schema);
                row.set(schema.column("name"), ("k" + key).getBytes(StandardCharsets.UTF_8));
                row.set(schema.column("number"), new byte[Integer.BYTES]);
                row.set(schema.column("city"), new byte[] {(byte) ('0' + number)});
                batch.update(row, key);
            }
            load.sorter().append(batch);
            load.publish(change -> {});
        }
    }

    private static String valueOfEveryRow(MemoryDisk disk) {
        try (DirectorySnapshot snapshot =
                        DirectorySnapshot.of(TableWriter.folderIn(disk.root(), Model.SCHEMA));
                Table table = TableSource.of(snapshot, SourceOptions.DEFAULT).table()) {
            List<String> values =
                    CursorContract.read(table.cursor(Scan.ALL)).stream().map(Fact::value).toList();
            assertThat(values).hasSize(KEYS).containsOnly(values.get(0));
            return values.get(0);
        }
    }
}

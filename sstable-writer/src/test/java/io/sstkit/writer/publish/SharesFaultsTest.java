package io.sstkit.writer.publish;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.sstkit.core.schema.SchemaParser;
import io.sstkit.core.schema.TableSchema;
import io.sstkit.core.token.Partitioner;
import io.sstkit.format.version.Version;
import io.sstkit.storage.Folder;
import io.sstkit.storage.MemoryDisk;
import io.sstkit.table.directory.DirectorySnapshot;
import io.sstkit.table.directory.WriterOptions;
import io.sstkit.writer.mutation.Mutation;
import io.sstkit.writer.output.Share;
import io.sstkit.writer.sort.MutationBatch;
import java.time.Clock;
import java.util.List;
import java.util.OptionalLong;
import org.junit.jupiter.api.Test;

/** Fails each file operation of a load into two shares in turn. */
class SharesFaultsTest {
    private static final TableSchema SCHEMA =
            SchemaParser.parse("CREATE TABLE t (k int PRIMARY KEY)");
    private static final List<Share> SHARES = Share.cutAt(List.of(0L));

    @Test
    void aFailureSaysSoIfItLeavesAShareWithoutTheOther() {
        int partial = 0;
        for (int n = 1; ; n++) {
            MemoryDisk disk = new MemoryDisk();
            disk.failAt(n);
            Throwable failure = catchThrowable(() -> load(disk));
            if (!disk.faulted()) {
                assertThat(failure).isNull();
                break;
            }
            MemoryDisk after = disk.afterKill();
            if (failure == null) {
                assertThat(SHARES).allMatch(share -> isPublished(after, share));
            } else if (isPublished(after, SHARES.get(0)) && !isPublished(after, SHARES.get(1))) {
                assertThat(failure)
                        .hasMessageContaining("1 of 2 shares published, each as a whole: part-1");
                partial++;
            }
        }
        assertThat(partial).isPositive();
    }

    private static void load(MemoryDisk disk) {
        WriteOptions options =
                new WriteOptions(Partitioner.MURMUR3, Version.NB, 1 << 20, 32 << 20, 1, false);
        try (TableWriter table =
                        TableWriter.open(
                                disk.root(), SHARES, SCHEMA, options, WriterOptions.of("test"));
                Publication load = table.beginLoad(Clock.systemUTC(), OptionalLong.empty())) {
            MutationBatch batch = load.sorter().newBatch();
            for (byte key = 0; key < 20; key++) {
                Mutation row = new Mutation(table.schema());
                row.set(table.schema().column("k"), new byte[] {0, 0, 0, key});
                batch.insert(row, key);
            }
            load.sorter().append(batch);
            load.publish(change -> {});
        }
    }

    private static boolean isPublished(MemoryDisk disk, Share share) {
        Folder folder = ShareDirectories.folderIn(disk.root(), share, SCHEMA);
        if (!folder.exists()) {
            return false;
        }
        try (DirectorySnapshot snapshot = DirectorySnapshot.of(folder)) {
            return !snapshot.sstables().isEmpty();
        }
    }
}

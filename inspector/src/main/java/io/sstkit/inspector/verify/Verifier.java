package io.sstkit.inspector.verify;

import io.sstkit.core.schema.TableSchema;
import io.sstkit.format.directory.DirectorySnapshot;
import io.sstkit.format.directory.SSTableFiles;
import io.sstkit.format.sstable.TableName;
import io.sstkit.format.version.Component;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Checks each SSTable of a directory by itself. Damage is reported and never thrown.
 *
 * @param schema null to check the files only against their own headers
 * @param progress told, from any thread, of the bytes of Data.db that have been checked
 */
public record Verifier(@Nullable TableSchema schema, int threads, LongConsumer progress) {
    /** Hands over each SSTable's report as soon as it is complete. */
    public void verify(DirectorySnapshot directory, Consumer<Report> reports) {
        TableName table = TableName.of(directory.folder());
        for (SSTableFiles files : directory.files()) {
            reports.accept(new SSTableCheck(this, directory, files, table).run());
        }
        for (SSTableFiles files : directory.incomplete()) {
            String lacking = files.descriptor().location(files.missing().get(0));
            Finding finding =
                    Finding.of(Check.COMPONENTS, lacking, "it is missing, so no row can be read");
            reports.accept(new Report(files.name(), 0, 0, List.of(finding), 0, List.of()));
        }
    }

    /** What the progress adds up to. */
    public static long bytesToCheck(DirectorySnapshot directory) {
        return directory.files().stream()
                .mapToLong(files -> files.entry(Component.DATA).orElseThrow().size())
                .sum();
    }
}

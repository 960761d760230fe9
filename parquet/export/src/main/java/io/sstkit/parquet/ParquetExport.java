package io.sstkit.parquet;

import io.sstkit.core.cqltype.ValueSource;
import io.sstkit.core.error.InvalidRequestException;
import io.sstkit.expression.value.ValueSlot;
import io.sstkit.inspector.query.ResultColumn;
import io.sstkit.inspector.query.Results;
import io.sstkit.inspector.query.engine.QueryResults;
import io.sstkit.parquet.format.ExportField;
import io.sstkit.storage.Folder;
import io.sstkit.storage.LocalFolder;
import io.sstkit.storage.Locations;
import io.sstkit.storage.StorageException;
import io.sstkit.storage.WritableFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;

/**
 * A Parquet file that was made from the rows of a query.
 *
 * <pre>{@code
 * try (TableReader table = TableReader.open(Path.of("data/sstkit/chat"));
 *         Results rows = table.select("SELECT * FROM chat")) {
 *     long count = ParquetExport.write(rows, Path.of("chat.parquet")).rows();
 * }
 * }</pre>
 */
public final class ParquetExport {
    private static final int FIRST_ROWS = 2000;

    private final long rows;
    private final long bytes;
    private final List<String> warnings;

    private ParquetExport(long rows, long bytes, List<String> warnings) {
        this.rows = rows;
        this.bytes = bytes;
        this.warnings = warnings;
    }

    /**
     * Writes all rows of results that have not been read yet, using every core. The file appears
     * whole or not at all, replaces any other of its name, and is no more readable than that one or
     * the SSTables.
     *
     * @param file a local path, or {@code Path.of("s3://bucket/key")}
     */
    public static ParquetExport write(Results results, Path file) {
        QueryResults query = (QueryResults) results;
        List<ExportField> fields = fieldsOf(query);
        Folder.Place place = placeOf(file);
        refuseTableFile(place);
        if (fields.stream().noneMatch(ExportField::needsMeasuring)) {
            return write(query, fields, place);
        }
        // The first rows nearly always show the size of all numbers, which spares a second scan.
        measure(query, fields, 1, FIRST_ROWS);
        try {
            return write(query, fields, place);
        } catch (ExportField.OutgrownException e) {
            measure(query, fields, query.threads(), Long.MAX_VALUE);
            try (QueryResults again = query.again(query.threads())) {
                return write(again, fields, place);
            }
        }
    }

    private static ParquetExport write(
            QueryResults query, List<ExportField> fields, Folder.Place place) {
        Folder folder = place.folder();
        String draft =
                ".export-" + Long.toHexString(ThreadLocalRandom.current().nextLong()) + ".tmp";
        Deque<Folder> created = new ArrayDeque<>();
        boolean hasFolder = false;
        try {
            create(folder, created);
            hasFolder = true;
            long rows;
            long bytes;
            try (WritableFile out = folder.create(draft)) {
                folder.restrict(draft, query.readability().and(folder.readability(place.name())));
                rows = RowGroupPipeline.write(query, fields, out);
                bytes = out.position();
                out.sync();
            }
            folder.rename(draft, folder, place.name());
            folder.sync();
            return new ParquetExport(rows, bytes, warningsOf(fields));
        } catch (RuntimeException | Error e) {
            discard(folder, draft, created, e);
            // A failure names the file that the user asked for.
            if (e instanceof StorageException
                    && e.getCause() instanceof IOException cause
                    && (!hasFolder || String.valueOf(e.getMessage()).contains(draft))) {
                throw StorageException.of("write", folder.locationOf(place.name()), cause);
            }
            throw e;
        }
    }

    private static List<ExportField> fieldsOf(QueryResults query) {
        if (query.isJson()) {
            throw new InvalidRequestException(
                    "SELECT JSON gives JSON, not Parquet.\nLeave JSON out of the query.");
        }
        List<ExportField> fields = new ArrayList<>();
        for (ResultColumn column : query.columns()) {
            if (fields.stream().anyMatch(field -> field.name().equals(column.name()))) {
                throw new InvalidRequestException(
                        "The query selects "
                                + column.name()
                                + " twice, and a Parquet file has each name once.\n"
                                + "Rename one with AS.");
            }
            fields.add(new ExportField(column.name(), column.type()));
        }
        return fields;
    }

    /** A slip of the shell's completion must not replace a table's own file. */
    private static void refuseTableFile(Folder.Place place) {
        Folder folder = place.folder();
        if (!place.name().endsWith(".parquet")
                && folder.exists(place.name())
                && folder.list().fileNames().stream().anyMatch(name -> name.endsWith("-Data.db"))) {
            throw new InvalidRequestException(
                    folder.locationOf(place.name())
                            + " is a file of a table's directory, and would be replaced.\n"
                            + "Name another file.");
        }
    }

    /** A rename would replace a link or a device itself. */
    private static Folder.Place placeOf(Path file) {
        if (!Locations.isLocal(file) || !Files.exists(file)) {
            return Locations.file(file);
        }
        if (!Files.isRegularFile(file)) {
            throw new InvalidRequestException(
                    file + " is a folder, a pipe or a device.\nName a file to write.");
        }
        try {
            return Locations.file(Files.isSymbolicLink(file) ? file.toRealPath() : file);
        } catch (IOException e) {
            throw StorageException.of("write", file.toString(), e);
        }
    }

    /** Makes a local folder and those above it, and lists the new ones, the deepest first. */
    private static void create(Folder folder, Deque<Folder> created) {
        if (folder instanceof LocalFolder && !folder.exists()) {
            folder.parent().ifPresent(parent -> create(parent, created));
            if (folder.createSelf()) {
                created.push(folder);
            }
        }
    }

    private static void measure(
            QueryResults query, List<ExportField> fields, int threads, long limit) {
        ValueSource value = new ValueSource();
        try (QueryResults again = query.again(threads)) {
            for (long row = 0; row < limit && again.next(); row++) {
                for (int i = 0; i < fields.size(); i++) {
                    ExportField field = fields.get(i);
                    ValueSlot slot = again.row()[i];
                    field.measure(
                            value.open(field.type(), slot.bytes(), slot.offset(), slot.length()));
                }
            }
        }
    }

    private static List<String> warningsOf(List<ExportField> fields) {
        return fields.stream()
                .filter(ExportField::hasNumbersAsText)
                .map(
                        field ->
                                "the numbers in "
                                        + field.name()
                                        + " need more than the 38 digits of a Parquet decimal, so"
                                        + " they are written as text, with every digit.")
                .toList();
    }

    /** An interrupt must not keep the draft from being deleted. */
    private static void discard(
            Folder folder, String draft, Deque<Folder> created, Throwable failure) {
        boolean interrupted = Thread.interrupted();
        try {
            folder.delete(draft);
            created.forEach(Folder::deleteSelfIfEmpty);
        } catch (StorageException e) {
            failure.addSuppressed(e);
        } finally {
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }

    public long rows() {
        return rows;
    }

    /** The size of the file. */
    public long bytes() {
        return bytes;
    }

    /** One for each column whose numbers had to be written as text. */
    public List<String> warnings() {
        return warnings;
    }
}

package io.sstkit.compactor.restore;

import io.sstkit.compactor.job.RewriteResult;
import io.sstkit.core.display.Human;
import io.sstkit.core.display.JsonObject;
import io.sstkit.core.schema.TableSchema;
import io.sstkit.format.sstable.TableName;
import io.sstkit.storage.Folder;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One table of a restore, complete in the output.
 *
 * @param source its name in the sources
 * @param schema the table to create
 * @param copies how many nodes or directories it was merged from
 * @param directories the table directory or, with a ring, one for each node
 * @param result null if an earlier run had restored it
 * @param gap says what part of the ring none of the copies covers, or which node lacks the table;
 *     null if neither
 * @param unowned says that it may have rows from nodes that did not own them; null if it has none
 */
public record RestoredTable(
        TableName source,
        TableSchema schema,
        int copies,
        List<Folder> directories,
        @Nullable RewriteResult result,
        @Nullable String gap,
        @Nullable String unowned) {
    /** Why the table may not be what the cluster had. */
    public List<String> findings() {
        return Stream.of(gap, unowned).filter(Objects::nonNull).toList();
    }

    /** One line for people. */
    public String describe() {
        String name = source.qualified();
        String target = schema.keyspace() + "." + schema.name();
        String title = name.equals(target) ? name : name + " as " + target;
        return result == null
                ? title + ": restored by an earlier run"
                : "%s: %s from %s, in %s of %s"
                        .formatted(
                                title,
                                Human.count(result.after().rows(), "stored row"),
                                copies == 1 ? "1 copy" : copies + " copies",
                                Human.count(result.after().sstables().size(), "SSTable"),
                                Human.bytes(result.after().bytes()));
    }

    public JsonObject toJson() {
        JsonObject json =
                new JsonObject()
                        .put("keyspace", schema.keyspace())
                        .put("table", schema.name())
                        .put("source", source.qualified())
                        .put("copies", copies)
                        .put("directories", directories.stream().map(Folder::location).toList())
                        .put("restored_earlier", result == null)
                        .put("ring_gap", gap != null)
                        .put("unowned_rows", unowned != null);
        return result == null
                ? json
                : json.put("sstables", result.after().sstables().size())
                        .put("rows", result.after().rows())
                        .put("bytes", result.after().bytes());
    }
}

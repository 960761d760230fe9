package io.sstkit.tools.cli;

import io.sstkit.core.schema.SchemaParser;
import io.sstkit.core.schema.TableSchema;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that name the tables to write, as a mixin. */
public final class SchemaOptions {
    @Option(
            names = "--schema",
            paramLabel = "FILE",
            required = true,
            description = "CREATE TABLE and its types, or the output of DESCRIBE.")
    private Path file = Path.of("");

    @Option(
            names = "--table",
            paramLabel = "NAME",
            description =
                    "Which table of the schema to write. Name several, with commas, to write every record to each.")
    private @Nullable String tables;

    @Option(
            names = "--keyspace",
            paramLabel = "NAME",
            description = "The keyspace, if the schema names none. Default: sstkit.")
    private @Nullable String keyspace;

    private final Map<Path, String> texts = new HashMap<>();

    public List<TableSchema> schemas() {
        return names().stream()
                .map(table -> SchemaParser.parse(file.toString(), cql(), keyspace, table))
                .toList();
    }

    /** The first table's columns in the order in which the schema defines them. */
    public List<String> declaredColumns() {
        return SchemaParser.declaredColumns(file.toString(), cql(), keyspace, names().get(0));
    }

    /** A null stands for the schema's only table. */
    private List<@Nullable String> names() {
        List<@Nullable String> names = new ArrayList<>();
        if (tables == null) {
            names.add(null);
        } else {
            names.addAll(List.of(tables.strip().split("\\s*,\\s*", -1)));
        }
        return names;
    }

    /** Read once, since it may be a pipe. */
    private String cql() {
        return texts.computeIfAbsent(file, unread -> TextFiles.read(unread, "--schema"));
    }
}

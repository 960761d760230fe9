package io.sstkit.tools.load;

import io.sstkit.ingest.load.InputOptions;
import io.sstkit.tools.cli.ColumnOptions;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The options that say how inputs are read and what their records mean, as a mixin. */
final class ReadingOptions {
    @Option(
            names = {"--mapping", "-m"},
            paramLabel = "PAIRS",
            description =
                    "Which field goes to which column, in dsbulk's syntax: 'user = id, life ="
                            + " ttl(*), * = *'. Default: by name. Start it with 'TABLE:' for one table of several.")
    private List<String> mappings = new ArrayList<>();

    @Mixin private ColumnOptions columns = new ColumnOptions();

    @Option(
            names = "--infer-row-times",
            description =
                    "For an export that lacks writetime(*) and ttl(*): a row whose columns are all null gets the load's write time and TTL.")
    private boolean inferRowTimes;

    @Option(
            names = "--delete",
            description =
                    "Delete the rows, clustering prefixes or partitions whose keys the records"
                            + " give.")
    private boolean delete;

    @Option(
            names = "--op-field",
            paramLabel = "FIELD",
            description =
                    "The field that says insert, update or delete (or i, u, d) for each record.")
    private @Nullable String operationField;

    @Mixin private FileOptions file = new FileOptions();

    InputOptions options() {
        InputOptions options = file.options().inferRowTimes(inferRowTimes);
        columns.ttl().ifPresent(options::ttl);
        columns.ttlField().ifPresent(options::ttlFrom);
        mappings.forEach(options::mapping);
        columns.assignments.forEach(options::set);
        return options.ignoreExtraFields(columns.ignoreExtraFields)
                .delete(delete)
                .opField(operationField);
    }
}

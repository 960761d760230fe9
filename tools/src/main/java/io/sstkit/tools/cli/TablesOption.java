package io.sstkit.tools.cli;

import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Option;

/** The {@code --table} option of the commands that work on many tables, as a mixin. */
public final class TablesOption {
    @Option(
            names = {"--table", "--keyspace"},
            paramLabel = "NAME",
            split = ",",
            description =
                    "A keyspace.table, or a whole keyspace. May be repeated. Default: all but the system keyspaces.")
    private List<String> tables = new ArrayList<>();

    public List<String> names() {
        return tables;
    }
}

package io.sstkit.tools.schema;

import io.sstkit.core.display.Printable;
import io.sstkit.table.catalog.Catalog;
import io.sstkit.tools.cli.CatalogOptions;
import io.sstkit.tools.cli.Console;
import io.sstkit.tools.cli.CopyArgument;
import io.sstkit.tools.cli.ExitStatus;
import io.sstkit.tools.cli.SourceArguments;
import io.sstkit.tools.cli.Subcommand;
import io.sstkit.tools.cli.TablesOption;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

/** {@code sstkit schema}. */
@Command(
        name = "schema",
        description = {
            "Print the CQL of the tables of a node or backup, or draft one for a file.",
            "For a node or backup, it prints keyspaces, types, tables, masks, indexes, views and dropped columns. For a CSV, JSON, Avro, Parquet or pg_dump file, or a Protobuf descriptor set, it drafts a CREATE TABLE that fits every record. Name that table with --table."
        },
        footerHeading = "%nExamples:%n",
        footer = {
            "  sstkit schema data",
            "  sstkit schema data --table sstkit.chat",
            "  sstkit schema chat.csv --table app.chat --key 'chatroom_id, message_id'"
        })
public final class SchemaCommand implements Subcommand {
    @Mixin private final SourceArguments sources = new SourceArguments();

    @Mixin private final TablesOption tables = new TablesOption();

    @Mixin private final CatalogOptions source = new CatalogOptions();
    @Mixin private final DraftOptions draft = new DraftOptions();

    @Override
    public ExitStatus run(Console console) {
        if (draft.appliesTo(sources.all())) {
            return draft.run(sources.all(), tables.names(), console);
        }
        Catalog catalog = Catalog.of(CopyArgument.parseAll(sources.all()), source.options());
        console.out()
                .println(
                        Printable.lines(
                                Catalog.scriptOf(catalog.select(tables.names())).stripTrailing()));
        return ExitStatus.DONE;
    }
}

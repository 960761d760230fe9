package io.sstkit.tools;

import io.sstkit.tools.cli.Subcommand;
import io.sstkit.tools.compact.CompactCommand;
import io.sstkit.tools.compact.ConvertCommand;
import io.sstkit.tools.compact.RecoverCommand;
import io.sstkit.tools.compact.RewriteCommand;
import io.sstkit.tools.compact.SplitCommand;
import io.sstkit.tools.consume.ConsumeCommand;
import io.sstkit.tools.dump.DumpCommand;
import io.sstkit.tools.index.IndexCommand;
import io.sstkit.tools.load.LoadCommand;
import io.sstkit.tools.query.GetCommand;
import io.sstkit.tools.query.QueryCommand;
import io.sstkit.tools.report.DescribeCommand;
import io.sstkit.tools.report.DiffCommand;
import io.sstkit.tools.report.SurveyCommand;
import io.sstkit.tools.report.TombstonesCommand;
import io.sstkit.tools.restore.RestoreCommand;
import io.sstkit.tools.schema.SchemaCommand;
import io.sstkit.tools.shell.ShellCommand;
import io.sstkit.tools.verify.VerifyCommand;
import java.util.LinkedHashMap;
import java.util.Map;

/** Every subcommand. {@link CommandGroups} gives each its place in the help. */
final class Subcommands {
    private Subcommands() {}

    /** Classes, not instances: a run pays for inspecting only the one that it names. */
    static Map<String, Class<? extends Subcommand>> byName() {
        Map<String, Class<? extends Subcommand>> all = new LinkedHashMap<>();
        all.put("load", LoadCommand.class);
        all.put("consume", ConsumeCommand.class);
        all.put("compact", CompactCommand.class);
        all.put("query", QueryCommand.class);
        all.put("get", GetCommand.class);
        all.put("shell", ShellCommand.class);
        all.put("dump", DumpCommand.class);
        all.put("survey", SurveyCommand.class);
        all.put("describe", DescribeCommand.class);
        all.put("tombstones", TombstonesCommand.class);
        all.put("verify", VerifyCommand.class);
        all.put("index", IndexCommand.class);
        all.put("schema", SchemaCommand.class);
        all.put("restore", RestoreCommand.class);
        all.put("recover", RecoverCommand.class);
        all.put("diff", DiffCommand.class);
        all.put("rewrite", RewriteCommand.class);
        all.put("convert", ConvertCommand.class);
        all.put("split", SplitCommand.class);
        return all;
    }
}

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
import java.util.List;
import java.util.Locale;
import java.util.Map;
import picocli.CommandLine.Command;
import picocli.CommandLine.Help;

/** Every subcommand, under the job that it does. {@code LoadCommand} is called {@code load}. */
final class Subcommands {
    /** Classes, not instances: a run pays for inspecting only the one that it names. */
    private record Group(String job, List<Class<? extends Subcommand>> commands) {}

    private static final List<Group> GROUPS =
            List.of(
                    new Group(
                            "Load data",
                            List.of(
                                    SchemaCommand.class,
                                    LoadCommand.class,
                                    ConsumeCommand.class,
                                    IndexCommand.class)),
                    new Group(
                            "Read and export",
                            List.of(
                                    QueryCommand.class,
                                    ShellCommand.class,
                                    GetCommand.class,
                                    DumpCommand.class)),
                    new Group(
                            "Find what is wrong",
                            List.of(
                                    SurveyCommand.class,
                                    VerifyCommand.class,
                                    DescribeCommand.class,
                                    TombstonesCommand.class,
                                    DiffCommand.class)),
                    new Group("Get data back", List.of(RestoreCommand.class, RecoverCommand.class)),
                    new Group(
                            "Compact and change",
                            List.of(
                                    CompactCommand.class,
                                    RewriteCommand.class,
                                    ConvertCommand.class,
                                    SplitCommand.class)));

    private Subcommands() {}

    static Map<String, Class<? extends Subcommand>> byName() {
        Map<String, Class<? extends Subcommand>> all = new LinkedHashMap<>();
        for (Group group : GROUPS) {
            for (Class<? extends Subcommand> command : group.commands()) {
                all.put(nameOf(command), command);
            }
        }
        return all;
    }

    private static String nameOf(Class<?> command) {
        return command.getSimpleName().replace("Command", "").toLowerCase(Locale.ROOT);
    }

    /** The part of the help that lists them. */
    static String listIn(Help help) {
        StringBuilder text = new StringBuilder();
        for (Group group : GROUPS) {
            text.append('\n').append(group.job()).append(":\n");
            for (Class<?> command : group.commands()) {
                if (help.subcommands().containsKey(nameOf(command))) {
                    String summary = command.getAnnotation(Command.class).description()[0];
                    text.append("  %-12s%s\n".formatted(nameOf(command), summary));
                }
            }
        }
        return text.toString();
    }
}

package io.sstkit.tools;

import java.util.List;
import picocli.CommandLine.Help;
import picocli.CommandLine.IHelpSectionRenderer;

/** Lists the commands in the help under the jobs that they do. */
final class CommandGroups implements IHelpSectionRenderer {
    private record Group(String job, List<String> commands) {}

    private static final List<Group> GROUPS =
            List.of(
                    new Group("Load data", List.of("schema", "load", "consume", "index")),
                    new Group("Read and export", List.of("query", "shell", "get", "dump")),
                    new Group(
                            "Find what is wrong",
                            List.of("survey", "verify", "describe", "tombstones", "diff")),
                    new Group("Get data back", List.of("restore", "recover")),
                    new Group(
                            "Compact and change",
                            List.of("compact", "rewrite", "convert", "split")));

    @Override
    public String render(Help help) {
        StringBuilder text = new StringBuilder();
        for (Group group : GROUPS) {
            text.append('\n').append(group.job()).append(":\n");
            for (String name : group.commands()) {
                Help command = help.subcommands().get(name);
                if (command != null) {
                    text.append(
                            "  %-12s%s\n"
                                    .formatted(
                                            name,
                                            command.commandSpec().usageMessage().description()[0]));
                }
            }
        }
        return text.toString();
    }
}

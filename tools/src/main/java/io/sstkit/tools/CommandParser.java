package io.sstkit.tools;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.sstkit.tools.cli.DurationConverter;
import io.sstkit.tools.cli.ExitStatus;
import io.sstkit.tools.cli.InstantConverter;
import io.sstkit.tools.cli.Subcommand;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import picocli.CommandLine;
import picocli.CommandLine.Help;
import picocli.CommandLine.IHelpSectionRenderer;
import picocli.CommandLine.IVersionProvider;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Model.UsageMessageSpec;

/** Builds the parser: the root command, its subcommands and the settings that they share. */
final class CommandParser {
    static final String DEBUG = "--debug";

    private static final int HELP_COLUMNS = 100;
    private static final int OPTION_COLUMNS = 28;

    private CommandParser() {}

    /** A parser for these subcommands. Each one costs some reflection. */
    static CommandLine of(Map<String, Class<? extends Subcommand>> subcommands) {
        CommandLine root = new CommandLine(root());
        for (Map.Entry<String, Class<? extends Subcommand>> entry : subcommands.entrySet()) {
            CommandLine subcommand = new CommandLine(entry.getValue());
            addCommonParts(subcommand.getCommandSpec());
            root.addSubcommand(entry.getKey(), subcommand);
        }
        // A key such as @alice is a key, not the name of a file of arguments.
        root.setExpandAtFiles(false)
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setUsageHelpWidth(HELP_COLUMNS)
                .setUsageHelpLongOptionsMaxWidth(OPTION_COLUMNS)
                .setColorScheme(Help.defaultColorScheme(Help.Ansi.OFF))
                .registerConverter(Duration.class, new DurationConverter())
                .registerConverter(Instant.class, new InstantConverter());
        if (subcommands.size() > 1) {
            root.getHelpSectionMap()
                    .put(UsageMessageSpec.SECTION_KEY_COMMAND_LIST, new CommandList());
        }
        return root;
    }

    private static CommandSpec root() {
        CommandSpec root = CommandSpec.create().name("sstkit").versionProvider(new Version());
        root.addOption(flag("Show the version.", "-V", "--version").versionHelp(true).build());
        addCommonParts(root);
        Map<String, String> statuses = new LinkedHashMap<>();
        for (ExitStatus status : ExitStatus.values()) {
            statuses.put(Integer.toString(status.code()), status.meaning());
        }
        root.usageMessage()
                .description(
                        "Writes, compacts and queries Apache Cassandra SSTables, with no Cassandra"
                                + " running.")
                .commandListHeading("")
                .exitCodeListHeading("%nExit status:%n")
                .exitCodeList(statuses)
                .footer(
                        "",
                        "Values:",
                        "  SOURCE      A table's directory, a snapshot, a node's data directory or a Medusa backup",
                        "  SIZE        4096, 64K, 256M or 1.5G",
                        "  DURATION    500ms, 30s, 5m, 2h or 7d; a bare number is seconds",
                        "  INSTANT     2026-01-31T12:00Z, or with seconds, or with an offset such as +01:00",
                        "",
                        "Example:",
                        "  sstkit load --schema chat.cql --out data chat.csv",
                        "",
                        "'sstkit COMMAND --help' describes a command. JAVA_OPTS passes options to"
                                + " the JVM.");
        return root;
    }

    private static void addCommonParts(CommandSpec command) {
        command.addOption(flag("Show stack traces and the libraries' logs.", DEBUG).build());
        command.addOption(flag("Show this help.", "-h", "--help").usageHelp(true).build());
        UsageMessageSpec usage = command.usageMessage().abbreviateSynopsis(true).sortOptions(false);
        usage.descriptionHeading("%n").parameterListHeading("%n").optionListHeading("%nOptions:%n");
    }

    private static OptionSpec.Builder flag(String description, String... names) {
        return OptionSpec.builder(names).description(description);
    }

    /**
     * Not a lambda. Java 17 cannot archive one for an interface as old as picocli's, and then
     * leaves out that interface and all its classes, which every start loads.
     */
    private static final class CommandList implements IHelpSectionRenderer {
        @Override
        public String render(Help help) {
            return Subcommands.listIn(help);
        }
    }

    /** Reads the version that the build wrote beside this class. */
    private static final class Version implements IVersionProvider {
        @Override
        public String[] getVersion() {
            try (InputStream file =
                    Objects.requireNonNull(
                            CommandParser.class.getResourceAsStream("version.txt"))) {
                return new String[] {"sstkit " + new String(file.readAllBytes(), UTF_8).strip()};
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
    }
}

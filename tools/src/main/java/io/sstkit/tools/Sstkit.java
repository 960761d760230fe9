package io.sstkit.tools;

import io.sstkit.tools.cli.Console;
import io.sstkit.tools.cli.ExitStatus;
import io.sstkit.tools.cli.Subcommand;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Map;
import java.util.Set;
import picocli.CommandLine;
import picocli.CommandLine.ParseResult;

/** Runs one command line and returns its exit status. It never exits the JVM or handles signals. */
public final class Sstkit {
    private final Map<String, Class<? extends Subcommand>> subcommands;
    private final Console console;
    private Set<String> options = Set.of();
    private boolean debug;

    Sstkit(Map<String, Class<? extends Subcommand>> subcommands, Console console) {
        this.subcommands = subcommands;
        this.console = console;
    }

    /** Runs the command on the calling thread, with streams that are not terminals. */
    public static int run(String[] args, InputStream in, OutputStream out, OutputStream err) {
        return new Sstkit(Subcommands.byName(), new Console(in, out, err, Set.of()))
                .run(args)
                .code();
    }

    /** The parser of the whole command line, for writing its manual. */
    public static CommandLine grammar() {
        return CommandParser.of(Subcommands.byName());
    }

    ExitStatus run(String... args) {
        try {
            ExitStatus status = dispatch(args);
            console.out().flush();
            return status;
        } catch (RuntimeException | Error failure) {
            return new FailureReport(console, options, debug).print(failure);
        } finally {
            console.endScan();
        }
    }

    private ExitStatus dispatch(String[] args) {
        if (args.length > 0 && args[0].equals("help")) {
            return args.length == 1
                    ? dispatch(new String[] {"--help"})
                    : dispatch(new String[] {args[1], "--help"});
        }
        ParseResult root = CommandParser.of(neededFor(args)).parseArgs(args);
        ParseResult last = root.hasSubcommand() ? root.subcommand() : root;
        CommandLine parser = last.commandSpec().commandLine();
        debug =
                root.hasMatchedOption(CommandParser.DEBUG)
                        || last.hasMatchedOption(CommandParser.DEBUG);
        if (debug) {
            System.setProperty("org.slf4j.simpleLogger.defaultLogLevel", "info");
        }
        if (root.isVersionHelpRequested()) {
            console.out().println(root.commandSpec().version()[0]);
            return ExitStatus.DONE;
        }
        if (last.isUsageHelpRequested() || root.isUsageHelpRequested()) {
            // With --help picocli forgives all else, but "lod --help" should not pass for help.
            if (!root.unmatched().isEmpty()) {
                throw new CommandLine.UnmatchedArgumentException(
                        root.commandSpec().commandLine(), root.unmatched());
            }
            console.out().print(parser.getUsageMessage());
            return ExitStatus.DONE;
        }
        if (!root.hasSubcommand()) {
            console.note(parser.getUsageMessage().stripTrailing());
            return ExitStatus.WRONG_REQUEST;
        }
        options = last.commandSpec().optionsMap().keySet();
        Subcommand subcommand = parser.getCommand();
        return subcommand.run(console);
    }

    /** The subcommand that the arguments name; or all, for the help and for suggestions. */
    private Map<String, Class<? extends Subcommand>> neededFor(String[] args) {
        if (args.length == 1 && (args[0].equals("--version") || args[0].equals("-V"))) {
            return Map.of();
        }
        Class<? extends Subcommand> named = args.length == 0 ? null : subcommands.get(args[0]);
        return named == null ? subcommands : Map.of(args[0], named);
    }
}

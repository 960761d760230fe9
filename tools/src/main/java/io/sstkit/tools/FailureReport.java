package io.sstkit.tools;

import io.sstkit.core.display.Human;
import io.sstkit.core.error.SstkitException;
import io.sstkit.storage.InterruptedWorkException;
import io.sstkit.tools.cli.Console;
import io.sstkit.tools.cli.ExitStatus;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.nio.file.InvalidPathException;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.UnmatchedArgumentException;

/** Turns whatever ended a command into a message and an exit status. */
final class FailureReport {
    private final Console console;
    private final boolean withStackTrace;

    /** The options of the command that failed. Advice names no others. */
    private final Set<String> options;

    FailureReport(Console console, Set<String> options, boolean withStackTrace) {
        this.options = options;
        this.console = console;
        this.withStackTrace = withStackTrace;
    }

    ExitStatus print(Throwable failure) {
        if (console.out().readerLeft()) {
            return ExitStatus.OUTPUT_CLOSED;
        }
        flushResults();
        console.error(explain(failure));
        if (withStackTrace) {
            StringWriter trace = new StringWriter();
            failure.printStackTrace(new PrintWriter(trace));
            console.note(trace.toString().stripTrailing());
        }
        return ExitStatus.of(failure);
    }

    /** The results up to the failure are good, and belong above its message. */
    private void flushResults() {
        try {
            console.out().flush();
        } catch (SstkitException alsoFailed) {
            if (!console.out().readerLeft()) {
                console.error(alsoFailed.getMessage());
            }
        }
    }

    private String explain(Throwable failure) {
        for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
            if (cause instanceof LinkageError
                    && String.valueOf(cause).matches("(?s).*(no snappyjava|libzstd-jni).*")) {
                return "Cannot write or load a compression library in "
                        + System.getProperty("java.io.tmpdir")
                        + ".\nFree some space there, or name another folder, as in JAVA_OPTS=-Djava.io.tmpdir=DIR.";
            }
            if (cause instanceof OutOfMemoryError) {
                List<String> lower =
                        Stream.of("--memory", "--threads").filter(options::contains).toList();
                return "Java ran out of memory ("
                        + cause.getMessage()
                        + ") with a heap of "
                        + Human.bytes(Runtime.getRuntime().maxMemory())
                        + ".\n"
                        + (lower.isEmpty()
                                ? "Enlarge"
                                : "Lower " + String.join(" or ", lower) + ", or enlarge")
                        + " the heap, as in JAVA_OPTS=-Xmx8g.";
            }
        }
        if (failure instanceof InterruptedWorkException) {
            // Its own message names whichever file came next, which tells the user nothing.
            return "The work was interrupted, and what it had not finished is discarded.";
        }
        if (failure instanceof ParameterException usage) {
            return explainUsage(usage);
        }
        if (failure instanceof SstkitException || failure instanceof InvalidPathException) {
            return String.valueOf(failure.getMessage());
        }
        if (failure instanceof UncheckedIOException) {
            return "Input or output failed: " + failure.getMessage();
        }
        return "This is a bug in sstkit: "
                + failure
                + "\nRun the command again with --debug, and report what it prints.";
    }

    private static String explainUsage(ParameterException failure) {
        CommandSpec command = failure.getCommandLine().getCommandSpec();
        // Picocli adds where a value stands among an option's values, but the message quotes it.
        String message =
                String.valueOf(failure.getMessage())
                                .replaceFirst(
                                        "^(Invalid value for option '[^']+') at index \\d+ \\([^)]*\\)",
                                        "$1")
                        + ".";
        if (failure instanceof UnmatchedArgumentException unmatched) {
            List<String> words = unmatched.getUnmatched();
            if (command.parent() == null && !unmatched.isUnknownOption() && !words.isEmpty()) {
                message = "There is no command '" + words.get(0) + "'.";
            }
            List<String> similar = unmatched.getSuggestions();
            if (!similar.isEmpty()) {
                message +=
                        " Did you mean "
                                + String.join(
                                        " or ", similar.subList(0, Math.min(3, similar.size())))
                                + "?";
            }
        }
        return message + "\nSee '" + command.qualifiedName() + " --help'.";
    }
}

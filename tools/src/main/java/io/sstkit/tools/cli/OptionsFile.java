package io.sstkit.tools.cli;

import io.sstkit.core.cql.Suggestions;
import io.sstkit.core.error.InvalidRequestException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Stack;
import picocli.CommandLine.IParameterPreprocessor;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;

/**
 * Declares {@code --options FILE} as a command's mixin, and reads it as its preprocessor. Each line
 * is {@code name = value}, a flag's name, {@code input = path} or a comment. They count as if they
 * came first on the command line, which therefore overrides them.
 */
public final class OptionsFile implements IParameterPreprocessor {
    private static final String OPTION = "--options";

    @SuppressWarnings("UnusedVariable") // It is declared only for the parser and the help.
    @Option(
            names = OPTION,
            paramLabel = "FILE",
            description = "Read more options from a file, as lines of 'name = value'.")
    private List<Path> files = new ArrayList<>();

    @Override
    @SuppressWarnings("JdkObsolete") // The type is picocli's choice.
    public boolean preprocess(
            Stack<String> arguments,
            CommandSpec command,
            ArgSpec unused,
            Map<String, Object> info) {
        List<String> fromFiles = new ArrayList<>();
        // The next argument is the last of the stack.
        for (int i = arguments.size() - 1; i >= 0 && !arguments.get(i).equals("--"); i--) {
            String argument = arguments.get(i);
            if (argument.equals(OPTION) && i > 0) {
                fromFiles.addAll(read(Path.of(arguments.get(i - 1)), command));
            } else if (argument.startsWith(OPTION + "=")) {
                fromFiles.addAll(read(Path.of(argument.substring(OPTION.length() + 1)), command));
            }
        }
        command.parser().overwrittenOptionsAllowed(!fromFiles.isEmpty());
        Collections.reverse(fromFiles);
        arguments.addAll(fromFiles);
        return false;
    }

    private static List<String> read(Path file, CommandSpec command) {
        List<String> arguments = new ArrayList<>();
        List<String> lines = TextFiles.read(file, OPTION).lines().map(String::strip).toList();
        for (int i = 0; i < lines.size(); i++) {
            if (lines.get(i).isEmpty() || lines.get(i).startsWith("#")) {
                continue;
            }
            String[] parts = lines.get(i).replaceFirst("^--", "").split("\\s*=\\s*|\\s+", 2);
            String option = "--" + parts[0];
            String value =
                    parts.length == 1
                            ? null
                            : parts[1].replaceFirst("^(['\"])((?:(?!\\1).)*+)\\1$", "$2");
            if (parts[0].equals("input") && value != null) {
                arguments.add(value);
            } else if (command.findOption(option) == null || option.equals(OPTION)) {
                String nearest = Suggestions.nearest(option, command.optionsMap().keySet());
                throw new InvalidRequestException(
                        file
                                + ", line "
                                + (i + 1)
                                + ": '"
                                + parts[0]
                                + "' is not an option that a file can give."
                                + (nearest == null || option.equals(OPTION)
                                        ? ""
                                        : " Did you mean " + nearest.substring(2) + "?"));
            } else if (value == null && !command.findOption(option).typeInfo().isBoolean()) {
                throw new InvalidRequestException(
                        file + ", line " + (i + 1) + ": '" + parts[0] + "' needs a value.");
            } else {
                arguments.addAll(
                        value == null
                                ? List.of(option)
                                : value.isEmpty()
                                        ? List.of(option, "")
                                        : List.of(option + "=" + value));
            }
        }
        return arguments;
    }
}

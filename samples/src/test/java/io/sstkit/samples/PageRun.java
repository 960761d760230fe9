package io.sstkit.samples;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.sstkit.tools.Sstkit;
import io.sstkit.tools.Transcript;
import io.sstkit.tools.Transcript.Step;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * Runs commands of a page, and exits with 1 if one does not do as shown. A JVM cannot change its
 * working directory, so it is a process of its own; the commands run inside it.
 */
final class PageRun {
    static final String STATUS = "echo $?";

    private int status;

    /** Takes: PAGE FIRST_STEP END_STEP REWRITE */
    public static void main(String[] args) throws IOException {
        Path file = Path.of(args[0]);
        List<String> page = new ArrayList<>(Files.readAllLines(file));
        List<Step> steps = Transcript.stepsOf(page);
        boolean rewrites = Boolean.parseBoolean(args[3]);
        PageRun run = new PageRun();
        int shift = 0;
        for (int i = Integer.parseInt(args[1]); i < Integer.parseInt(args[2]); i++) {
            Step step = steps.get(i);
            List<String> output = run.outputOf(step.command());
            boolean mayFail = i + 1 < steps.size() && steps.get(i + 1).command().equals(STATUS);
            boolean asShown = Transcript.matches(step.output(), output);
            if ((run.status != 0 && !mayFail) || (!asShown && !rewrites)) {
                System.out.printf(
                        "%s line %d: $ %s%nended with status %d after printing:%n%s%n",
                        file, step.start(), step.command(), run.status, String.join("\n", output));
                System.exit(1);
            }
            if (!asShown) {
                page.subList(step.start() + shift, step.start() + shift + step.output().size())
                        .clear();
                page.addAll(step.start() + shift, output);
                shift += output.size() - step.output().size();
                Files.write(file, page);
            }
        }
    }

    private List<String> outputOf(String command) throws IOException {
        List<String> words = Transcript.words(command);
        int before = status;
        status = 0;
        if (command.equals(STATUS)) {
            return List.of(Integer.toString(before));
        }
        if (words.get(0).equals("cat")) {
            return Files.readAllLines(Path.of(words.get(1)));
        }
        if (command.startsWith("cp -r ")) {
            copyTree(Path.of(words.get(2)), Path.of(words.get(3)));
            return List.of();
        }
        if (!words.get(0).matches("(.*/)?sstkit")) {
            throw new IllegalArgumentException("a console block cannot run: " + command);
        }
        ByteArrayOutputStream both = new ByteArrayOutputStream();
        int redirection = words.indexOf(">");
        String[] args =
                words.subList(1, redirection < 0 ? words.size() : redirection)
                        .toArray(String[]::new);
        try (OutputStream out =
                redirection < 0
                        ? both
                        : Files.newOutputStream(Path.of(words.get(redirection + 1)))) {
            status = Sstkit.run(args, InputStream.nullInputStream(), out, both);
        }
        String here = Path.of("").toAbsolutePath() + "/";
        return both.toString(UTF_8).replace(here, "").lines().map(String::stripTrailing).toList();
    }

    private static void copyTree(Path from, Path to) throws IOException {
        try (Stream<Path> all = Files.walk(from)) {
            for (Path file : all.toList()) {
                Files.copy(file, to.resolve(from.relativize(file)));
            }
        }
    }
}

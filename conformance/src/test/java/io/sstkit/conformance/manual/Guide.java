package io.sstkit.conformance.manual;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.sstkit.conformance.cassandra.CassandraNode;
import io.sstkit.conformance.cassandra.NodeTable;
import io.sstkit.conformance.support.Checkout;
import io.sstkit.conformance.support.Folders;
import io.sstkit.conformance.support.Unchecked;
import io.sstkit.tools.Cli;
import io.sstkit.tools.Transcript;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Follows the {@code sh} blocks of a guide, which need servers. ManualTest runs the other blocks.
 *
 * <p>bash runs the sstkit commands, in a copy of the guide's sample. The shared node does what
 * cqlsh and nodetool would ask of it. It imports the folders that are given to sstableloader, which
 * is much quicker; the long run streams them with the real tool.
 */
public final class Guide {
    private static final Pattern SAMPLE = Pattern.compile("cp -r (samples/\\S+)");
    private static final Pattern SAMPLE_KEYSPACE = Pattern.compile("\\b(shop|plant)\\b");

    private final String page;
    private final Path home;
    private final Path folder;
    private final Map<String, String> variables = new HashMap<>(Map.of("HOST", "127.0.0.1"));
    private final Map<String, Consumer<List<String>>> programs = new HashMap<>();
    private final List<String> answers = new ArrayList<>();
    private final StringBuilder queried = new StringBuilder();
    private String keyspace = "shop";

    public Guide(String name, Path home) throws IOException {
        this.page = Files.readString(Checkout.root().resolve("docs/guides/" + name + ".md"));
        this.home = Folders.create(home);
        this.folder = home.resolve("sample");
        Path sample =
                Checkout.root()
                        .resolve(SAMPLE.matcher(page).results().findFirst().orElseThrow().group(1));
        try (Stream<Path> files = Files.walk(sample)) {
            for (Path file : files.toList()) {
                Files.copy(file, folder.resolve(sample.relativize(file)));
            }
        }
        script(
                "sstkit",
                Cli.process().command().stream().collect(joining("' '", "exec '", "' \"$@\"")));
        script(
                "sstableloader",
                "[ \"$1 $2\" = \"-d $HOST\" ] && mkdir -p ../sent && cp -r \"$3\" ../sent");
        with("cp", words -> {}).with("cd", words -> {});
        with("cqlsh", this::cqlsh).with("nodetool", this::nodetool);
    }

    private void script(String name, String line) throws IOException {
        Files.setPosixFilePermissions(
                Files.writeString(home.resolve(name), "#!/bin/sh\n" + line + "\n"),
                PosixFilePermissions.fromString("rwx------"));
    }

    /** Gives the guide a keyspace of its own on the shared node, and returns its name. */
    public String useNewKeyspace() throws IOException {
        keyspace = CassandraNode.shared().newKeyspace();
        try (Stream<Path> files = Files.list(folder)) {
            for (Path file : files.filter(f -> f.toString().endsWith(".cql")).toList()) {
                edit(file.getFileName().toString(), this::inKeyspace);
            }
        }
        return keyspace;
    }

    private String inKeyspace(String text) {
        return SAMPLE_KEYSPACE.matcher(text).replaceAll(keyspace);
    }

    public Path file(String name) {
        return folder.resolve(name);
    }

    public void edit(String name, UnaryOperator<String> change) throws IOException {
        Files.writeString(file(name), change.apply(Files.readString(file(name))));
    }

    public Guide set(String variable, String value) {
        variables.put(variable, value);
        return this;
    }

    /** Has the test play a program, to which the words of each of its commands are given. */
    public Guide with(String program, Consumer<List<String>> player) {
        programs.put(program, player);
        return this;
    }

    /** Runs the commands of the {@code console} blocks that start like this, for their files. */
    public void prepare(String startPattern) throws IOException, InterruptedException {
        for (Transcript.Step step : Transcript.stepsOf(page.lines().toList())) {
            if (step.command().matches("sstkit (" + startPattern + ") .*")) {
                bash(inKeyspace(step.command()));
            }
        }
    }

    /** Runs the commands, and returns the rows that the node gave to cqlsh. */
    public List<String> follow() throws IOException, InterruptedException {
        for (String line : inKeyspace(blocks("sh")).replace("\\\n", "").lines().toList()) {
            List<String> words = Transcript.words(line);
            if (programs.containsKey(words.get(0))) {
                programs.get(words.get(0)).accept(words);
            } else if (words.size() > 1) {
                assertThat(words.get(0)).as("a program that the test has").startsWith("sst");
                String output = bash(line);
                if (line.endsWith("--format csv")) {
                    queried.append(output);
                }
                deliver();
            }
        }
        assertThat(queried.toString()).as("what the queries print").isEqualTo(blocks("text"));
        return answers;
    }

    private String blocks(String kind) {
        return Pattern.compile("(?s)```" + kind + "\n(.*?) *```")
                .matcher(page)
                .results()
                .map(block -> block.group(1))
                .collect(joining());
    }

    private String bash(String line) throws IOException, InterruptedException {
        Path errors = home.resolve("errors");
        ProcessBuilder command =
                new ProcessBuilder("bash", "-uc", line)
                        .directory(folder.toFile())
                        .redirectError(errors.toFile());
        command.environment().putAll(variables);
        command.environment().put("PATH", home + ":" + System.getenv("PATH"));
        Process process = command.start();
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        assertThat(process.waitFor()).as("%s%n%s", line, Files.readString(errors)).isZero();
        return output;
    }

    private void deliver() throws IOException {
        Path sent = home.resolve("sent");
        if (!Files.exists(sent)) {
            return;
        }
        Path named = Files.move(sent, home.resolve(keyspace));
        try (Stream<Path> tables = Files.list(named)) {
            for (Path table : tables.toList()) {
                if (Boolean.getBoolean("conformance.long")) {
                    CassandraNode.shared().stream(table);
                } else {
                    String name = table.getFileName().toString();
                    CassandraNode.shared().table(keyspace, name).importFrom(table);
                }
            }
        }
        Folders.delete(named);
    }

    private void cqlsh(List<String> words) {
        CassandraNode node = CassandraNode.shared();
        String argument = words.get(words.size() - 1);
        if (words.contains("-f")) {
            String cql = Unchecked.get(() -> Files.readString(file(argument)));
            if (words.get(2).equals("-k")) {
                cql = cql.replace("CREATE TABLE ", "CREATE TABLE " + words.get(3) + ".");
            }
            node.execute(cql.strip().split(";\n"));
        } else if (argument.startsWith("SELECT")) {
            answers.addAll(node.select(argument));
        } else {
            node.execute(argument);
        }
    }

    /** Takes a snapshot and collects it. The harness never compacts by itself. */
    private void nodetool(List<String> words) {
        if (!words.get(1).endsWith("autocompaction")) {
            String tag = words.get(3);
            assertThat(String.join(" ", words))
                    .isEqualTo("nodetool snapshot --tag %s --table orders %s", tag, keyspace);
            NodeTable table = CassandraNode.shared().table(keyspace, "orders");
            table.snapshot(tag);
            Folders.copy(table.directory().resolve("snapshots/" + tag), file("copies/node1"));
        }
    }
}

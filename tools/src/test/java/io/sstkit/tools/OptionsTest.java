package io.sstkit.tools;

import static org.assertj.core.api.Assertions.assertThat;

import io.sstkit.compactor.CompactionOptions;
import io.sstkit.compactor.Edits;
import io.sstkit.compactor.Recoverer;
import io.sstkit.compactor.Restore;
import io.sstkit.core.error.InvalidRequestException;
import io.sstkit.core.error.SstkitException;
import io.sstkit.ingest.FieldOptions;
import io.sstkit.ingest.ShippingOptions;
import io.sstkit.ingest.kafka.ConsumeOptions;
import io.sstkit.ingest.kafka.DebeziumOptions;
import io.sstkit.ingest.load.DraftJob;
import io.sstkit.ingest.load.InputOptions;
import io.sstkit.ingest.load.LoadOptions;
import io.sstkit.tools.cli.SizeConverter;
import java.io.IOException;
import java.lang.reflect.AccessibleObject;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import picocli.CommandLine;
import picocli.CommandLine.Model.OptionSpec;

/** The options of all commands side by side, and their names in programs. */
class OptionsTest {
    private static final Map<String, CommandLine> COMMANDS = Sstkit.grammar().getSubcommands();

    private static Stream<OptionSpec> options() {
        return COMMANDS.values().stream()
                .flatMap(command -> command.getCommandSpec().options().stream());
    }

    @Test
    void theHelpListsEachCommandOnceUnderAJob() {
        List<String> help = Cli.succeed("--help").lines();
        assertThat(help).containsSubsequence("Load data:", "Read and export:", "Get data back:");
        for (String name : COMMANDS.keySet()) {
            assertThat(help)
                    .as(name)
                    .filteredOn(line -> line.startsWith("  " + name + " "))
                    .hasSize(1);
        }
        assertThat(help).allMatch(line -> line.length() <= 100);
    }

    @Test
    void aKindOfValueHasOneLabel() {
        assertThat(options().filter(option -> option.type() == Duration.class))
                .allMatch(option -> option.paramLabel().equals("DURATION"));
        assertThat(options().filter(option -> option.type() == Instant.class))
                .allMatch(option -> option.paramLabel().equals("INSTANT"));
        assertThat(options().filter(option -> option.paramLabel().equals("SIZE")))
                .allMatch(option -> option.converters()[0] instanceof SizeConverter);
    }

    @Test
    void everyRewriteTakesTheSameSettings() {
        for (String name :
                List.of("compact", "rewrite", "convert", "split", "recover", "restore")) {
            assertThat(COMMANDS.get(name).getCommandSpec().optionsMap())
                    .as(name)
                    .containsKeys(
                            "--out",
                            "--table",
                            "--sstable-version",
                            "--compression",
                            "--sstable-size",
                            "--throughput",
                            "--dry-run",
                            "--threads",
                            "--memory",
                            "--format");
        }
    }

    @Test
    void aFailureGivesProgramsTheirOwnNamesOnceAndAtItsEnd() {
        SstkitException inner = new SstkitException("Give --max-errors, not pg_dump --inserts.");
        SstkitException outer =
                new InvalidRequestException(inner.getMessage() + " Or --no-header.");
        String text = "Give --max-errors, not pg_dump --inserts. Or --no-header.";
        assertThat(outer)
                .hasMessage(
                        text
                                + "\nIn a program, --max-errors is maxErrors; --no-header is header(false).");
        assertThat(SstkitException.forCommand(outer.getMessage())).isEqualTo(text);
    }

    private static List<String> methodsOfTheApi() {
        return Stream.of(
                        LoadOptions.Builder.class,
                        InputOptions.class,
                        FieldOptions.class,
                        ShippingOptions.class,
                        DraftJob.class,
                        ConsumeOptions.Builder.class,
                        DebeziumOptions.class,
                        CompactionOptions.class,
                        Edits.class,
                        Recoverer.class,
                        Restore.class)
                .flatMap(type -> Stream.of(type.getMethods()))
                .map(Method::getName)
                // These two are internal.
                .filter(name -> !name.equals("output") && !name.equals("text"))
                .toList();
    }

    @Test
    void everyNameForProgramsIsAMethodOfTheApi() {
        List<String> names =
                options()
                        .map(option -> new SstkitException(option.longestName()).getMessage())
                        .filter(message -> message.matches("(?s).* is \\w+\\."))
                        .map(message -> message.replaceFirst("(?s).* is (\\w+)\\.", "$1"))
                        .toList();
        assertThat(names).contains("wholeTable", "acceptLoss").isSubsetOf(methodsOfTheApi());
    }

    @Test
    void everyOptionThatHasASetterGetsItsNameForPrograms() {
        List<String> methods =
                methodsOfTheApi().stream().map(name -> name.toLowerCase(Locale.ROOT)).toList();
        assertThat(
                        options()
                                .map(OptionSpec::longestName)
                                .distinct()
                                .sorted()
                                .filter(option -> methods.contains(option.replace("-", "")))
                                .filter(
                                        option ->
                                                SstkitException.forProgram(option).equals(option)))
                .isEmpty();
    }

    @Test
    void everyOptionThatProgramsAreToldOfExists() throws ReflectiveOperationException {
        Class<?> table = Class.forName("io.sstkit.core.error.OptionNames");
        Field alike = table.getDeclaredField("ALIKE");
        Field unlike = table.getDeclaredField("UNLIKE");
        AccessibleObject.setAccessible(new Field[] {alike, unlike}, true);
        List<Object> listed = new ArrayList<>((Set<?>) alike.get(null));
        listed.addAll(((Map<?, ?>) unlike.get(null)).keySet());

        assertThat(listed)
                .isSubsetOf(
                        options()
                                .flatMap(option -> Stream.of(option.names()))
                                .map(name -> name.substring(2))
                                .toList());
    }

    @Test
    void aWarningGivesProgramsTheirOwnNames(@TempDir Path folder) throws IOException {
        Path csv = Files.writeString(folder.resolve("t.csv"), "k,v\n1,a\n1,b\n");

        assertThat(new DraftJob("t").key("k").run(List.of(csv)).warnings())
                .singleElement()
                .asString()
                .endsWith("\nIn a program, --key is key.");
    }
}

package io.sstkit.tools.install;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The launcher's cache. A script stands in for Java, and logs the steps that it is asked for. */
class LauncherCacheTest {
    /**
     * Its archive is the list that it was given. The step named by KILL is killed. A job succeeds
     * only if its last argument says when its classes are to be archived.
     */
    private static final String JAVA =
            """
            #!/usr/bin/env bash
            for word; do
              case $word in
                -XX:DumpLoadedClassList=*) echo "java/lang/Object id: 0" >"${word#*=}"; log=listing ;;
                -XX:SharedClassListFile=*) list=${word#*=} step=dump ;;
                -XX:SharedArchiveFile=*) archive=${word#*=} ;;
                *.NativeLibraries) step=unpack; touch "${!#}/liblz4-java.so" ;;
                *.TrainingRun) step=train log=; echo io/sstkit/Unused >"${!#}/unused" ;;
                -Dsstkit.keepClasses=*) keep=${word#*=} ;;
                -Xmn*) echo "${word#-Xmn}" >"$JAVA_HOME/young" ;;
                *.Main) step=run ;;
              esac
            done
            echo $step $log >>"$JAVA_HOME/steps"
            if [[ $step == "$KILL" ]]; then kill -9 $$; fi
            if [[ $step == dump ]]; then cp "$list" "$archive"; fi
            if [[ $keep && $word =~ now|later ]]; then bash -c "$keep $word" || true; fi
            """;

    @TempDir Path home;

    @BeforeEach
    void install() throws Exception {
        Path java = Files.createDirectory(home.resolve("bin")).resolve("java");
        assertThat(Files.writeString(java, JAVA).toFile().setExecutable(true)).isTrue();
        Files.createFile(home.resolve("sstkit-tools.jar"));
    }

    private List<String> start(String arguments, String killedStep) throws Exception {
        String script =
                "set -euo pipefail; source src/dist/libexec/launch.bash;"
                        + " launch \"$JAVA_HOME\" \"$JAVA_HOME/cache\" ";
        ProcessBuilder builder = new ProcessBuilder("bash", "-c", script + arguments);
        builder.environment().put("JAVA_HOME", home.toString());
        builder.environment().put("KILL", killedStep);
        Files.deleteIfExists(home.resolve("steps"));
        Process process = builder.redirectErrorStream(true).start();
        assertThat(new String(process.getInputStream().readAllBytes(), UTF_8)).isEmpty();
        assertThat(process.waitFor()).isZero();
        return Files.readAllLines(home.resolve("steps"));
    }

    private Path cache() throws Exception {
        try (Stream<Path> caches = Files.list(home.resolve("cache"))) {
            return caches.findFirst().orElseThrow();
        }
    }

    @Test
    void aKilledStepIsTriedAgainAndNothingOfItStays() throws Exception {
        assertThat(start("", "train")).containsExactly("unpack", "train", "run");
        assertThat(start("query", "dump")).containsExactly("unpack", "train", "dump", "run");
        Files.createDirectories(cache().resolve("staged.killed/demo"));

        assertThat(start("query", "")).containsExactly("dump", "run");
        assertThat(start("query", "")).containsExactly("run");
        assertThat(cache().toFile().list())
                .containsExactlyInAnyOrder(
                        "liblz4-java.so", "local.classes", "classes.jsa", "ready");
    }

    @Test
    void theYoungGenerationStaysSmallIfMemoryMayBeLimited() throws Exception {
        for (String limit : List.of("--memory 128M", "--options consume.options")) {
            start("consume --value-format debezium " + limit, "");
            assertThat(home.resolve("young")).hasContent("64m");
        }
    }

    @Test
    void jobsOnKafkaAndS3ListTheirClassesUntilOneListIsKept() throws Exception {
        assertThat(start("consume --help", "")).endsWith("run");
        assertThat(start("dump s3://bucket/t", "")).containsExactly("run listing");
        assertThat(start("consume --value-format json", "")).containsExactly("run listing");
        assertThat(start("consume --value-format=json", "")).containsExactly("run listing");
        assertThat(cache().toFile().list())
                .filteredOn(name -> name.startsWith("staged.kafka-json."))
                .hasSize(1);

        assertThat(start("consume --value-format json now", ""))
                .containsExactly("run listing", "dump");
        assertThat(start("consume --value-format json", "")).containsExactly("run");
        assertThat(Files.readAllLines(cache().resolve("classes.jsa")))
                .containsExactly("java/lang/Object", "java/lang/Object", "io/sstkit/Unused");

        assertThat(start("consume later", "")).containsExactly("run listing");
        assertThat(start("consume", "")).containsExactly("dump", "run");
    }
}

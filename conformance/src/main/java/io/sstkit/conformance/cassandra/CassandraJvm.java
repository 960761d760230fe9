package io.sstkit.conformance.cassandra;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.sstkit.conformance.support.Checkout;
import io.sstkit.conformance.support.Folders;
import io.sstkit.conformance.support.Unchecked;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/** Builds the command lines of JVMs that hold Cassandra's code. */
public enum CassandraJvm {
    /** Starts fast and spends little on compiling: for tests. */
    FRUGAL(
            "-Xmx2g",
            "-Xmn256m",
            "-XX:+UseSerialGC",
            "-XX:TieredStopAtLevel=1",
            "-XX:ReservedCodeCacheSize=240m"),
    /** Cassandra at its best: for baselines. */
    FULL_SPEED("-Xms6g", "-Xmx6g", "-XX:+UseParallelGC"),
    /** For baselines whose input is in the heap, which must not crowd the collector. */
    ROOMY("-Xms12g", "-Xmx12g", "-XX:+UseParallelGC");

    public static final String SSTABLEDUMP = "org.apache.cassandra.tools.SSTableExport";
    public static final String SSTABLEMETADATA = "org.apache.cassandra.tools.SSTableMetadataViewer";
    public static final String SSTABLEPARTITIONS = "org.apache.cassandra.tools.SSTablePartitions";
    public static final String SSTABLELOADER = "org.apache.cassandra.tools.BulkLoader";

    private static final List<String> EXPORTS =
            List.of(
                    "java.base/jdk.internal.misc",
                    "java.management/com.sun.jmx.remote.security",
                    "java.management.rmi/com.sun.jmx.remote.internal.rmi",
                    "java.rmi/sun.rmi.registry",
                    "java.rmi/sun.rmi.server",
                    "java.sql/java.sql");
    private static final List<String> OPENS =
            List.of(
                    "java.base/java.io",
                    "java.base/java.lang",
                    "java.base/java.lang.module",
                    "java.base/java.lang.reflect",
                    "java.base/java.math",
                    "java.base/java.net",
                    "java.base/java.nio",
                    "java.base/java.util",
                    "java.base/java.util.concurrent",
                    "java.base/java.util.concurrent.atomic",
                    "java.base/jdk.internal.loader",
                    "java.base/jdk.internal.math",
                    "java.base/jdk.internal.module",
                    "java.base/jdk.internal.ref",
                    "java.base/jdk.internal.reflect",
                    "java.base/jdk.internal.util.jar",
                    "java.base/sun.nio.ch",
                    "jdk.management/com.sun.management.internal");

    private final List<String> tuning;

    CassandraJvm(String... tuning) {
        this.tuning = List.of(tuning);
    }

    /** The options that size the heap and choose the collector and compiler. */
    public List<String> tuning() {
        return tuning;
    }

    /** One of Cassandra's offline tools, which may keep its temporary files in {@code scratch}. */
    public ProcessBuilder tool(Path scratch, String mainClass, Object... args) {
        String config = build().resolve("classes/tools.yaml").toUri().toString();
        return process(
                scratch,
                List.of("-Dcassandra.config=" + config, "-Dcassandra.storagedir=" + scratch),
                mainClass,
                args);
    }

    /** Any main class of Cassandra's or of the agent's module. */
    public ProcessBuilder process(
            Path scratch, List<String> options, String mainClass, Object... args) {
        return process(Release.V5_0, scratch, options, mainClass, args);
    }

    ProcessBuilder process(
            Release release, Path scratch, List<String> options, String mainClass, Object... args) {
        List<String> command = new ArrayList<>(List.of(Checkout.java()));
        command.addAll(tuning);
        EXPORTS.forEach(name -> command.add("--add-exports=" + name + "=ALL-UNNAMED"));
        OPENS.forEach(name -> command.add("--add-opens=" + name + "=ALL-UNNAMED"));
        command.addAll(List.of("-Djdk.attach.allowAttachSelf=true", "-Djava.io.tmpdir=" + scratch));
        command.addAll(options);
        command.addAll(
                List.of(
                        "-cp",
                        build().resolve("classes") + File.pathSeparator + release.libraries(),
                        mainClass));
        Arrays.stream(args).map(String::valueOf).forEach(command::add);
        ProcessBuilder builder = new ProcessBuilder(command);
        builder.environment().put("LC_ALL", "C.UTF-8");
        return builder;
    }

    /** Runs a tool to its end and returns its standard output. Fails if the tool does. */
    public static String run(String mainClass, Object... args) {
        Path scratch = Folders.temporary("cassandra-tool");
        try {
            Path err = scratch.resolve("stderr");
            Process tool =
                    Unchecked.get(
                            FRUGAL.tool(scratch, mainClass, args).redirectError(err.toFile())
                                    ::start);
            String out = new String(Unchecked.get(tool.getInputStream()::readAllBytes), UTF_8);
            if (Unchecked.get(tool::waitFor) != 0) {
                throw new IllegalStateException(
                        mainClass
                                + " failed:\n"
                                + out
                                + Unchecked.get(() -> Files.readString(err)));
            }
            return out;
        } finally {
            Folders.delete(scratch);
        }
    }

    /** What sstabledump prints for one SSTable, with options such as -l. */
    public static String dump(Path dataFile, String... options) {
        return run(
                SSTABLEDUMP,
                Stream.concat(Stream.of(dataFile.toString()), Stream.of(options)).toArray());
    }

    /** The JVM option that lets a node measure its memtables. */
    static String memoryMeter(Release release) {
        return "-javaagent:"
                + Stream.of(release.libraries().split(File.pathSeparator))
                        .filter(jar -> new File(jar).getName().startsWith("jamm-"))
                        .findFirst()
                        .orElseThrow();
    }

    /** Cassandra's jars, as a class path. */
    public static String libraries() {
        return Release.V5_0.libraries();
    }

    static Path build() {
        return Checkout.root().resolve("conformance/cassandra/target");
    }
}

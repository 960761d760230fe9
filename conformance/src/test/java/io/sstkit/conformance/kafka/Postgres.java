package io.sstkit.conformance.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.sstkit.conformance.support.Folders;
import io.sstkit.conformance.support.Ports;
import io.sstkit.conformance.support.Unchecked;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** A real PostgreSQL server on loopback, from the programs that Debian's package installs. */
final class Postgres implements AutoCloseable {
    private static final Path RELEASES = Path.of("/usr/lib/postgresql");

    /** PostgreSQL refuses to run as root. */
    private static final boolean IS_ROOT = System.getProperty("user.name").equals("root");

    private final Path programs = findPrograms();
    private final Path home = Unchecked.get(() -> Files.createTempDirectory("postgres"));
    private final String data = home.resolve("data").toString();
    final int port = Ports.free();

    /** Skips the test if PostgreSQL is not installed, unless the build demands it. */
    Postgres() {
        if (IS_ROOT) {
            Unchecked.get(
                    () ->
                            Files.setOwner(
                                    home,
                                    home.getFileSystem()
                                            .getUserPrincipalLookupService()
                                            .lookupPrincipalByName("postgres")));
        }
        run(
                "",
                "initdb",
                "-A",
                "trust",
                "-U",
                "postgres",
                "-E",
                "UTF8",
                "--no-locale",
                "--no-sync",
                "-D",
                data);
        String settings =
                "-c listen_addresses=127.0.0.1 -c unix_socket_directories= -c wal_level=logical -c fsync=off -c timezone=UTC -p "
                        + port;
        run(
                "",
                "pg_ctl",
                "start",
                "-D",
                data,
                "-l",
                home.resolve("log").toString(),
                "-o",
                settings);
    }

    private static Path findPrograms() {
        Optional<Path> found =
                Stream.ofNullable(RELEASES.toFile().listFiles())
                        .flatMap(Arrays::stream)
                        .map(release -> release.toPath().resolve("bin"))
                        .filter(bin -> Files.isExecutable(bin.resolve("initdb")))
                        .max(Comparator.naturalOrder());
        String absent =
                "PostgreSQL is not in " + RELEASES + ". Install Debian's package postgresql";
        assertThat(found.isPresent() || !Boolean.getBoolean("conformance.postgres"))
                .as(absent)
                .isTrue();
        if (found.isEmpty()) {
            System.err.println("Skipping the tests with real Debezium: " + absent);
        }
        assumeTrue(found.isPresent(), absent);
        return found.get();
    }

    /** Runs a script, and returns the rows that it selects. */
    List<String> sql(String script) {
        return run(
                script,
                "psql",
                "-XqAt",
                "-v",
                "ON_ERROR_STOP=1",
                "-h",
                "127.0.0.1",
                "-p",
                "" + port,
                "-U",
                "postgres");
    }

    /** Runs a client program in the server's own folder, which it returns. */
    Path client(String program, String... args) {
        run("", program, args);
        return home;
    }

    private List<String> run(String input, String program, String... args) {
        List<String> words =
                new ArrayList<>(IS_ROOT ? List.of("runuser", "-u", "postgres", "--") : List.of());
        words.add(programs.resolve(program).toString());
        words.addAll(List.of(args));
        return Unchecked.get(
                () -> {
                    ProcessBuilder command =
                            new ProcessBuilder(words)
                                    .directory(home.toFile())
                                    .redirectErrorStream(true);
                    command.environment().keySet().removeIf(name -> name.startsWith("PG"));
                    command.environment().put("PGCLIENTENCODING", "UTF8");
                    Process process =
                            command.redirectInput(
                                            Files.writeString(home.resolve("input"), input)
                                                    .toFile())
                                    .start();
                    String output = new String(process.getInputStream().readAllBytes(), UTF_8);
                    assertThat(process.waitFor()).as(output).isZero();
                    return output.lines().toList();
                });
    }

    @Override
    public void close() {
        run("", "pg_ctl", "stop", "-m", "immediate", "-D", data);
        Folders.delete(home);
    }
}

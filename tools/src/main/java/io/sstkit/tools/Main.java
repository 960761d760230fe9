package io.sstkit.tools;

import io.sstkit.ingest.input.Pipe;
import io.sstkit.tools.cli.Console;
import io.sstkit.tools.cli.Console.Channel;
import io.sstkit.tools.cli.ExitStatus;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.util.HashSet;
import java.util.Locale;
import java.util.Set;

/** The process: binds {@link Sstkit} to the real streams, the signals and the exit status. */
public final class Main {
    private Main() {}

    public static void main(String[] args) {
        Locale.setDefault(Locale.ROOT);
        new WarmUp().start();
        // Picocli would otherwise look for Groovy and for converters that we do not use.
        System.setProperty("picocli.disable.closures", "true");
        System.setProperty("picocli.converters.excludes", "java.sql.*,java.time.*");
        // SLF4J would otherwise search every jar for a provider, which takes 40 ms.
        System.getProperties()
                .putIfAbsent("slf4j.provider", "org.slf4j.simple.SimpleServiceProvider");
        System.getProperties().putIfAbsent("slf4j.internal.verbosity", "WARN");

        WatchedOutput out = WatchedOutput.breakable(FileDescriptor.out);
        // Not breakable: a worker that is interrupted while it shows progress would close it.
        WatchedOutput err = WatchedOutput.of(FileDescriptor.err);
        Console console =
                new Console(
                        Pipe.reading(new FileInputStream(FileDescriptor.in)),
                        out,
                        err,
                        terminals());
        StopHook hook = new StopHook(Thread.currentThread(), console, out, err);
        Runtime.getRuntime().addShutdownHook(hook);
        ExitStatus status = new Sstkit(Subcommands.byName(), console).run(args);
        if (status == ExitStatus.DONE) {
            ClassList.keep(hook.isAlive());
        }
        hook.exit(status);
    }

    /** Java cannot ask this of one stream, so the launcher lists their file descriptors. */
    private static Set<Channel> terminals() {
        String descriptors = System.getProperty("sstkit.terminals", "");
        Set<Channel> terminals = new HashSet<>();
        for (Channel channel : Channel.values()) {
            if (descriptors.indexOf('0' + channel.ordinal()) >= 0) {
                terminals.add(channel);
            }
        }
        return terminals;
    }
}

package io.sstkit.tools;

import io.sstkit.core.bytes.Bytes;
import java.lang.reflect.AnnotatedElement;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/**
 * Has the JDK generate, on another core, the code that every command is about to need. The class
 * archive cannot hold that code, and generating it is a quarter of the time that a start takes.
 *
 * <p>It initializes no class whose initializer leads back to itself. Two threads that entered such
 * a cycle at different classes would deadlock.
 */
final class WarmUp extends Thread {
    WarmUp() {
        super("sstkit-warm-up");
        setDaemon(true);
    }

    @Override
    public void run() {
        // The first annotation of each type gets a proxy class. Picocli also reads those of Object.
        generateProxies(Object.class.getDeclaredMethods());
        generateProxies(Annotated.class);
        generateProxies(Annotated.class.getDeclaredFields());
        // Comparator's own lambdas are serializable, and Java 17 archives no such lambda.
        List<String> words = Arrays.asList("b", "a");
        words.sort(Comparator.comparing(String::trim).thenComparingInt(String::length));
        words.sort(Comparator.comparingLong(String::length));
        // Reading a number from an array goes through a variable handle, which has to be linked.
        Bytes.putLong(new byte[Long.BYTES], 0, Bytes.getInt(new byte[Integer.BYTES], 0));
    }

    private static void generateProxies(AnnotatedElement... elements) {
        for (AnnotatedElement element : elements) {
            element.getAnnotations();
        }
    }

    @Command
    @SuppressWarnings("unused") // Only the annotations are read.
    private static final class Annotated {
        @Parameters
        @Mixin
        @Option(names = "-")
        List<String> field = List.of();
    }
}

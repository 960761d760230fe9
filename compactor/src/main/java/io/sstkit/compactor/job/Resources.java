package io.sstkit.compactor.job;

import static io.sstkit.core.error.InvalidRequestException.atLeast;

import io.sstkit.writer.publish.WriteOptions;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * What a rewrite may use. None of it changes which rows are written.
 *
 * @param givenMemory the bytes that buffers may take, over all threads; null for the defaults
 * @param throughput the most bytes to read in a second; null for no limit
 * @param progress hears the input bytes read so far and in all, from the threads that read them
 */
public record Resources(
        int threads,
        @Nullable Long givenMemory,
        @Nullable Long throughput,
        BiConsumer<Long, Long> progress) {
    public static final Resources DEFAULT = of(Runtime.getRuntime().availableProcessors(), null);

    public Resources {
        atLeast("The number of threads", threads, 1);
        if (givenMemory != null) {
            atLeast("The memory", givenMemory, 1);
        }
        if (throughput != null) {
            atLeast("The throughput", throughput, 1);
        }
    }

    public static Resources of(int threads, @Nullable Long memory) {
        return new Resources(threads, memory, null, (done, total) -> {});
    }

    /** For a merge, which holds only a few chunks of each input. */
    public long memory() {
        return givenMemory != null
                ? givenMemory
                : Math.min(512 << 20, Runtime.getRuntime().maxMemory() / 3);
    }

    /**
     * For sorting under a new key. What does not fit is written twice, so it gets what a load gets.
     */
    long sortMemory() {
        return givenMemory != null ? givenMemory : WriteOptions.defaults().memory();
    }
}

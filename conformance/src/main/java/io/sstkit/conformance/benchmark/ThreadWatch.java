package io.sstkit.conformance.benchmark;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;

/**
 * Follows the threads of one process through Linux's /proc, to tell how its work would spread over
 * more cores than this machine has. A thread that only waits for a core counts as running. The JIT
 * compiler's threads are no part of the job.
 */
final class ThreadWatch {
    private final Map<String, Long> nanosByThread = new HashMap<>();
    private final Map<String, Long> jobNanosByThread = new HashMap<>();
    private long aloneNanos;

    /** Call every few milliseconds. */
    void sample(Process process) {
        File[] threads = new File("/proc/" + process.pid() + "/task").listFiles();
        int running = 0;
        long spent = 0;
        for (File thread : Objects.requireNonNullElse(threads, new File[0])) {
            try {
                // "ID (NAME) STATE ..." and "NANOS_ON_A_CORE ...".
                String stat = Files.readString(thread.toPath().resolve("stat"));
                String times = Files.readString(thread.toPath().resolve("schedstat"));
                long nanos = Long.parseLong(times.substring(0, times.indexOf(' ')));
                Long before = nanosByThread.put(thread.getName(), nanos);
                if (!stat.contains("Compiler")) {
                    jobNanosByThread.put(thread.getName(), nanos);
                    spent += nanos - Objects.requireNonNullElse(before, 0L);
                    running += stat.charAt(stat.lastIndexOf(')') + 2) == 'R' ? 1 : 0;
                }
            } catch (IOException ended) {
                // Its last sample stands.
            }
        }
        if (running <= 1) {
            aloneNanos += spent;
        }
    }

    /** Of all threads, the compiler's too. */
    double cpuSeconds() {
        return sum(nanosByThread) / 1e9;
    }

    /**
     * The share of the job's CPU time that one thread had to do: the time when no other was
     * running, or that of the busiest thread if it is more. What a run that does next to nothing
     * spends is left out.
     */
    double serialShare(ThreadWatch startUp) {
        long serial = Math.max(aloneNanos - startUp.aloneNanos, busiest(startUp));
        return Math.max(0, serial)
                / (double) (sum(jobNanosByThread) - sum(startUp.jobNanosByThread));
    }

    /** Start-up is all on the main thread, which is the second that Linux lists. */
    private long busiest(ThreadWatch startUp) {
        long most = 0;
        for (Map.Entry<String, Long> thread : jobNanosByThread.entrySet()) {
            boolean isMain = thread.getKey().equals(mainThread());
            long atStart =
                    isMain ? startUp.jobNanosByThread.getOrDefault(startUp.mainThread(), 0L) : 0;
            most = Math.max(most, thread.getValue() - atStart);
        }
        return most;
    }

    private String mainThread() {
        return jobNanosByThread.keySet().stream()
                .map(Long::valueOf)
                .sorted()
                .toList()
                .get(1)
                .toString();
    }

    private static long sum(Map<String, Long> nanos) {
        return nanos.values().stream().mapToLong(Long::longValue).sum();
    }
}

package io.sstkit.conformance.benchmark;

import io.sstkit.conformance.support.Folders;
import io.sstkit.conformance.support.Unchecked;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.TimeUnit;

/**
 * What one side of a scenario cost.
 *
 * @param peakBytes the peak resident memory, or 0 if it was not measured
 * @param outputBytes the size of the files written, or 0 if that is not the point
 * @param rows how many were handled, or 0 if their rate is not to be shown
 * @param requests how many went to S3, or 0 if it took no part
 * @param fetchedBytes the size of their answers
 * @param serialShare how much of the work one thread had to do, or 0 if that was not watched
 */
record Measurement(
        double seconds,
        long peakBytes,
        long outputBytes,
        long rows,
        long requests,
        long fetchedBytes,
        double serialShare) {
    private static final int POLL_MILLIS = 20;
    private static final int WATCH_MILLIS = 5;

    Measurement(double seconds, long peakBytes, long outputBytes) {
        this(seconds, peakBytes, outputBytes, 0, 0, 0, 0);
    }

    /** A time taken inside a running process. */
    static Measurement of(Duration time) {
        return new Measurement(time.toNanos() / 1e9, 0, 0);
    }

    /** Times a whole process, discarding its standard output. Fails if the process does. */
    static Measurement of(ProcessBuilder command, Path log, Optional<ThreadWatch> watch) {
        int millis = watch.isPresent() ? WATCH_MILLIS : POLL_MILLIS;
        command.redirectOutput(ProcessBuilder.Redirect.DISCARD).redirectError(log.toFile());
        return Unchecked.get(
                () -> {
                    long peak = 0;
                    long start = System.nanoTime();
                    Process process = command.start();
                    while (!process.waitFor(millis, TimeUnit.MILLISECONDS)) {
                        watch.ifPresent(threads -> threads.sample(process));
                        peak = Math.max(peak, peakResidentBytes(process));
                    }
                    double seconds = (System.nanoTime() - start) / 1e9;
                    if (process.exitValue() != 0) {
                        throw new IllegalStateException(
                                "exit status "
                                        + process.exitValue()
                                        + ": "
                                        + Files.readString(log));
                    }
                    return new Measurement(seconds, peak, 0);
                });
    }

    Measurement withOutput(Path folder) {
        return new Measurement(
                seconds,
                peakBytes,
                Folders.size(folder),
                rows,
                requests,
                fetchedBytes,
                serialShare);
    }

    Measurement withRows(long count) {
        return new Measurement(
                seconds, peakBytes, outputBytes, count, requests, fetchedBytes, serialShare);
    }

    Measurement withTraffic(long requestCount, long bytes) {
        return new Measurement(
                seconds, peakBytes, outputBytes, rows, requestCount, bytes, serialShare);
    }

    Measurement withSerialShare(double share) {
        return new Measurement(
                seconds, peakBytes, outputBytes, rows, requests, fetchedBytes, share);
    }

    /** The time beyond that of a run which does next to nothing. */
    Measurement less(Measurement startUp) {
        double rest = Math.max(0.001, seconds - startUp.seconds);
        return new Measurement(
                rest, peakBytes, outputBytes, rows, requests, fetchedBytes, serialShare);
    }

    /** Linux's own high-water mark; 0 on other systems, and once the process has ended. */
    private static long peakResidentBytes(Process process) {
        try {
            return Files.readAllLines(Path.of("/proc", Long.toString(process.pid()), "status"))
                    .stream()
                    .filter(line -> line.startsWith("VmHWM:"))
                    .mapToLong(line -> 1024 * Long.parseLong(line.replaceAll("\\D", "")))
                    .sum();
        } catch (IOException gone) {
            return 0;
        }
    }
}

package io.sstkit.s3;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.sstkit.core.error.SstkitException;
import io.sstkit.storage.ReadableFile;
import java.util.Arrays;
import java.util.Queue;
import java.util.Random;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PrefetchingFileTest {
    private static final byte[] CONTENT = new byte[(20 << 20) + 17];

    static {
        new Random(1).nextBytes(CONTENT);
    }

    private final Queue<Integer> fetched = new ConcurrentLinkedQueue<>();
    private final Semaphore bytesFetched = new Semaphore(0);

    private byte[] fetch(long start, int length) {
        fetched.add(length);
        bytesFetched.release(length);
        return Arrays.copyOfRange(CONTENT, (int) start, (int) start + length);
    }

    private static ReadableFile open(PrefetchingFile.RangeSource source, long budget) {
        return new PrefetchingFile("f", CONTENT.length, source, new BlockBudget(budget));
    }

    private static void check(ReadableFile file, int from, int to, int step) {
        byte[] read = new byte[step];
        for (int at = from; at < to; at += step) {
            int length = Math.min(step, to - at);
            file.read(at, read, 0, length);
            assertThat(Arrays.equals(read, 0, length, CONTENT, at, at + length))
                    .as("at %s", at)
                    .isTrue();
        }
    }

    @ParameterizedTest
    @ValueSource(longs = {10_000, 3 << 20, 256 << 20})
    void threadsThatJumpAndScanGetTheRightBytesUnderAnyBudget(long budget) {
        try (ReadableFile file = open(this::fetch, budget)) {
            IntStream.range(0, 40)
                    .parallel()
                    .forEach(
                            seed -> {
                                Random random = new Random(seed);
                                int from = random.nextInt(CONTENT.length);
                                int to = Math.min(CONTENT.length, from + random.nextInt(3 << 20));
                                check(file, from, to, 1000 + random.nextInt(300_000));
                            });
        }
    }

    @Test
    void aJumpFetchesAPageAndAScanEachByteOnce() {
        try (ReadableFile file = open(this::fetch, 256 << 20)) {
            check(file, 5_000_000, 5_000_100, 10);
            assertThat(fetched).containsExactly(4096);
            check(file, 0, CONTENT.length, 50_000);
        }
        assertThat(fetched.stream().mapToInt(length -> length).sum()).isEqualTo(CONTENT.length);
        assertThat(fetched).hasSizeLessThan(40);
    }

    @Test
    void whatAnotherThreadHasReadIsNotFetchedAgain() throws InterruptedException {
        try (ReadableFile file = open(this::fetch, 256 << 20)) {
            check(file, 0, 2 << 20, 50_000);
            check(file, 5 << 20, CONTENT.length, 50_000);
            // The blocks between the two runs have been asked for, but no read has awaited them.
            assertThat(bytesFetched.tryAcquire(CONTENT.length, 1, TimeUnit.MINUTES)).isTrue();
            int requests = fetched.size();
            check(file, 2 << 20, 3 << 20, 50_000);
            assertThat(fetched).hasSize(requests);
        }
    }

    @Test
    void aThreadDoesNotDropWhatOneBehindItHasYetToRead() {
        try (ReadableFile file = open(this::fetch, 256 << 20)) {
            check(file, 0, 4 << 20, 50_000);
            check(file, 10 << 20, CONTENT.length, 50_000);
            check(file, 4 << 20, 10 << 20, 50_000);
        }
        assertThat(fetched.stream().mapToInt(length -> length).sum()).isEqualTo(CONTENT.length);
    }

    @Test
    void aScanAsksForBlocksBeforeItNeedsThem() throws InterruptedException {
        CountDownLatch ahead = new CountDownLatch(3);
        PrefetchingFile.RangeSource source =
                (start, length) -> {
                    if (start >= 4 << 20) {
                        ahead.countDown();
                    }
                    return fetch(start, length);
                };
        try (ReadableFile file = open(source, 256 << 20)) {
            check(file, 0, 4 << 20, 50_000);
            assertThat(ahead.await(1, TimeUnit.MINUTES)).isTrue();
        }
    }

    @Test
    void whatIsPrefetchedIsFetchedOnceAndWithinTheBudget() {
        try (ReadableFile file = open(this::fetch, 256 << 20)) {
            check(file, 9000, 9100, 10);
            file.prefetch(5000, 60_000);
            check(file, 5000, 65_000, 100);
            assertThat(fetched).containsExactlyInAnyOrder(4096, 4096, 13 * 4096);
        }
        fetched.clear();
        try (ReadableFile file = open(this::fetch, 1 << 20)) {
            file.prefetch(0, CONTENT.length);
            check(file, CONTENT.length - 10, CONTENT.length, 10);
            assertThat(fetched).containsExactly(17);
        }
    }

    @Test
    void aFailureIsNotRemembered() {
        AtomicBoolean down = new AtomicBoolean(true);
        PrefetchingFile.RangeSource source =
                (start, length) -> {
                    if (down.getAndSet(false)) {
                        throw new SstkitException("down");
                    }
                    return fetch(start, length);
                };
        try (ReadableFile file = open(source, 1 << 20)) {
            assertThatThrownBy(() -> check(file, 0, 10, 10)).hasMessage("down");
            check(file, 0, 10, 10);
        }
    }
}

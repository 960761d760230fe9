package io.sstkit.core.work;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.sstkit.core.work.SpareThreads.Chore;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ParallelTest {
    @Test
    void keepsTheOrderOfTheItems() {
        assertThat(Parallel.map(List.of(1, 2, 3, 4, 5), 3, n -> n * n))
                .containsExactly(1, 4, 9, 16, 25);
    }

    @Test
    void choresGetOnlyTheThreadsThatNoTaskHas() {
        assertThat(SpareThreads.tryStart(() -> {})).isNull();
        assertThat(Parallel.map(List.of("task"), 1, task -> countSpareThreads()))
                .containsExactly(0);
        assertThat(Parallel.map(List.of("task"), 3, task -> countSpareThreads()))
                .containsExactly(2);
    }

    private static int countSpareThreads() {
        CompletableFuture<String> counted = new CompletableFuture<>();
        List<Chore> chores =
                Stream.generate(() -> SpareThreads.tryStart(counted::join))
                        .takeWhile(Objects::nonNull)
                        .toList();
        counted.complete("done");
        chores.forEach(Chore::await);
        return chores.size();
    }

    @Test
    void aFailureStopsTheOtherTasksBeforeItIsThrown() {
        CountDownLatch waiting = new CountDownLatch(1);
        AtomicBoolean stopped = new AtomicBoolean();

        assertThatThrownBy(
                        () ->
                                Parallel.map(
                                        List.of("waits", "fails"),
                                        2,
                                        task -> {
                                            try {
                                                if (task.equals("fails")) {
                                                    waiting.await();
                                                    throw new IllegalStateException("first");
                                                }
                                                waiting.countDown();
                                                new CountDownLatch(1).await();
                                            } catch (InterruptedException e) {
                                                stopped.set(true);
                                            }
                                            throw new IllegalStateException("second");
                                        }))
                .hasMessage("first");
        assertThat(stopped).isTrue();
    }
}

package io.sstkit.core.work;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.concurrent.Phaser;
import org.junit.jupiter.api.Test;

class SlowStartTest {
    @Test
    void tasksThatWaitForEachOtherAllGetToRun() {
        SlowStart start = new SlowStart();
        List<Integer> tasks = List.of(0, 1, 2, 3);
        Phaser meeting = new Phaser(tasks.size());

        List<Integer> phases =
                Parallel.map(
                        tasks, tasks.size(), task -> start.run(meeting::arriveAndAwaitAdvance));

        assertThat(phases).containsExactly(1, 1, 1, 1);
        assertThat(start.isOver()).isTrue();
    }
}

package io.sstkit.spark;

import static io.sstkit.spark.LocalSpark.SPARK;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.sstkit.spark.job.RunningTasks;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import org.apache.spark.TaskContext;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.junit.jupiter.api.Test;

class FailedJobTest {
    // Static, since tasks reach this JVM's threads as serialized copies.
    private static final CountDownLatch STARTED = new CountDownLatch(1);
    private static final CountDownLatch ENDED = new CountDownLatch(1);

    @Test
    void theDriverHearsOfAFailureOnlyOnceTheOtherTasksHaveEnded() {
        JavaRDD<Boolean> tasks =
                JavaSparkContext.fromSparkContext(SPARK.sparkContext())
                        .parallelize(List.of(true, false), 2)
                        .map(FailedJobTest::run);

        assertThatThrownBy(() -> RunningTasks.collect(tasks)).hasMessageContaining("on purpose");

        assertThat(ENDED.getCount()).isZero();
    }

    private static boolean run(boolean fails) throws InterruptedException {
        if (fails) {
            STARTED.await();
            throw new IllegalStateException("on purpose");
        }
        STARTED.countDown();
        // It works on for a while after Spark has told it to stop.
        do {
            Thread.sleep(100);
        } while (!TaskContext.get().isInterrupted());
        Thread.sleep(100);
        ENDED.countDown();
        return fails;
    }
}

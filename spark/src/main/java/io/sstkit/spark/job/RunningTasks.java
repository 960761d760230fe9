package io.sstkit.spark.job;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.apache.spark.SparkException;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.scheduler.SparkListener;
import org.apache.spark.scheduler.SparkListenerJobEnd;
import org.apache.spark.scheduler.SparkListenerJobStart;
import org.apache.spark.scheduler.SparkListenerTaskEnd;
import org.apache.spark.scheduler.SparkListenerTaskStart;
import org.apache.spark.scheduler.StageInfo;

/**
 * Follows the tasks that stage files. Spark fails a job while its other tasks still run, and what
 * they write after the driver has deleted the staging area would stay behind.
 */
public final class RunningTasks extends SparkListener {
    /** A task may be long, and Spark may drop events. The next writer deletes what comes later. */
    private static final long PATIENCE_SECONDS = 30;

    private static final int UNKNOWN = -1;

    private final int rdd;
    private final CountDownLatch allEnded = new CountDownLatch(1);

    // Only Spark's listener thread uses these.
    private final Set<Long> running = new HashSet<>();
    private int job = UNKNOWN;
    private int stage = UNKNOWN;
    private boolean jobEnded;

    private RunningTasks(int rdd) {
        this.rdd = rdd;
    }

    /** As {@code results.collect()}, but a failure first waits for the other tasks to end. */
    public static <T> List<T> collect(JavaRDD<T> results) {
        RunningTasks tasks = new RunningTasks(results.id());
        results.context().addSparkListener(tasks);
        try {
            return results.collect();
        } catch (Exception e) { // Scala throws checked exceptions without declaring them.
            if (e instanceof SparkException && !results.context().isStopped()) {
                tasks.awaitEnd();
            }
            throw e;
        } finally {
            results.context().removeSparkListener(tasks);
        }
    }

    private void awaitEnd() {
        try {
            allEnded.await(PATIENCE_SECONDS, TimeUnit.SECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    @Override
    public void onJobStart(SparkListenerJobStart start) {
        for (int i = 0; i < start.stageInfos().size(); i++) {
            StageInfo each = start.stageInfos().apply(i);
            if (each.rddInfos().exists(info -> info.id() == rdd)) {
                job = start.jobId();
                stage = each.stageId();
            }
        }
    }

    @Override
    public void onTaskStart(SparkListenerTaskStart start) {
        if (start.stageId() == stage) {
            running.add(start.taskInfo().taskId());
        }
    }

    @Override
    public void onTaskEnd(SparkListenerTaskEnd end) {
        running.remove(end.taskInfo().taskId());
        signalIfEnded();
    }

    @Override
    public void onJobEnd(SparkListenerJobEnd end) {
        jobEnded |= end.jobId() == job;
        signalIfEnded();
    }

    private void signalIfEnded() {
        if (jobEnded && running.isEmpty()) {
            allEnded.countDown();
        }
    }
}

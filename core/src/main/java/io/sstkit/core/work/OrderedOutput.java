package io.sstkit.core.work;

import io.sstkit.core.bytes.ByteWriter;
import io.sstkit.core.error.SstkitException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.ObjIntConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Runs numbered tasks in an {@link OrderedPipeline}, and hands the records that they write to one
 * reader in the tasks' order. A failure comes in its turn too: the reader gets what one thread
 * would have given.
 *
 * <p>Invariant: the batches that wait for the reader fit a budget. Only the task that the reader is
 * on may add to them beyond it, and only when it has none waiting; without that, later tasks could
 * fill the budget and stall everything.
 */
public final class OrderedOutput implements AutoCloseable {
    private static final long BASE_BUDGET = 24 << 20;

    /**
     * What tasks whose size the caller chooses should write, at most, when there are many threads.
     */
    private static final long SMALL_TASK_BYTES = 2 << 20;

    private final ObjIntConsumer<Outlet> task;
    private final long budget;
    private final OrderedPipeline pipeline;

    @SuppressWarnings("ThreadLocalUsage") // The threads end with this object.
    private final ThreadLocal<Outlet> outlets = ThreadLocal.withInitial(Outlet::new);

    private final ReentrantLock lock = new ReentrantLock();
    private final Condition headMoved = lock.newCondition();

    // All below is guarded by the lock.
    private final BitSet waitingForRoom = new BitSet();
    private final List<Lane> lanes = new ArrayList<>();
    private final Deque<Batch> spare = new ArrayDeque<>();
    private @Nullable Batch lent;
    private int head;
    private long waitingBytes;
    private boolean closed;

    /**
     * Starts the threads, which run the task for each number below {@code count}. With more
     * threads, make the tasks smaller: the budget grows only slowly.
     */
    public static OrderedOutput ofSmallTasks(int count, int threads, ObjIntConsumer<Outlet> task) {
        return new OrderedOutput(count, threads, task);
    }

    private OrderedOutput(int count, int threads, ObjIntConsumer<Outlet> task) {
        this.task = task;
        long wantedBudget = BASE_BUDGET + threads * SMALL_TASK_BYTES;
        budget = Math.min(wantedBudget, Runtime.getRuntime().maxMemory() / 8);
        for (int i = 0; i < count; i++) {
            lanes.add(new Lane(i));
        }
        pipeline = new OrderedPipeline("output", threads);
        lanes.forEach(pipeline::submit);
    }

    /**
     * Runs a task for each item, and returns when the sink has had all that they write.
     *
     * @param sink borrows whole records, on the calling thread. To stop early, it throws.
     */
    public static <T> void write(
            List<T> items, int threads, BiConsumer<T, Outlet> task, Consumer<ByteWriter> sink) {
        try (OrderedOutput output =
                ofSmallTasks(
                        items.size(),
                        threads,
                        (outlet, number) -> task.accept(items.get(number), outlet))) {
            for (Batch batch = output.next(); batch != null; batch = output.next()) {
                if (batch.bytes().size() > 0) {
                    sink.accept(batch.bytes());
                }
            }
        }
    }

    /** The next batch, good until the next call; null at the end. */
    public @Nullable Batch next() {
        lock.lock();
        try {
            if (lent != null) {
                lent.clear();
                spare.push(lent);
            }
            lent = awaitBatch();
            return lent;
        } finally {
            lock.unlock();
        }
    }

    private @Nullable Batch awaitBatch() {
        while (head < lanes.size()) {
            Lane lane = lanes.get(head);
            Batch batch = lane.batches.poll();
            waitingBytes -= batch == null ? 0 : batch.footprint();
            wakeNextWithRoom();
            if (batch != null) {
                return batch;
            }
            Parallel.rethrow(lane.failure);
            if (lane.done) {
                head++;
            } else {
                await(headMoved);
            }
        }
        return null;
    }

    /** How many tasks the reader has had records of, or has passed. */
    public int tasksReached() {
        lock.lock();
        try {
            return Math.min(head + 1, lanes.size());
        } finally {
            lock.unlock();
        }
    }

    /** Takes a full batch, and returns an empty one. */
    private Batch exchange(int number, Batch batch) {
        lock.lock();
        try {
            Lane lane = lanes.get(number);
            awaitRoom(lane);
            lane.batches.add(batch);
            waitingBytes += batch.footprint();
            if (number == head) {
                headMoved.signal();
            }
            wakeNextWithRoom();
            return spare.isEmpty() ? new Batch(batch.bytes().size()) : spare.pop();
        } finally {
            lock.unlock();
        }
    }

    private void awaitRoom(Lane lane) {
        waitingForRoom.set(lane.number);
        try {
            while (!closed && !hasRoom(lane)) {
                await(lane.room);
            }
        } finally {
            waitingForRoom.clear(lane.number);
        }
        if (closed) {
            throw OrderedPipeline.stopped();
        }
    }

    private boolean hasRoom(Lane lane) {
        return waitingBytes < budget || (lane.number == head && lane.batches.isEmpty());
    }

    /**
     * Wakes only the task that the reader needs first, which then wakes the next in the same way.
     */
    private void wakeNextWithRoom() {
        int first = waitingForRoom.nextSetBit(head);
        if (first >= 0 && hasRoom(lanes.get(first))) {
            lanes.get(first).room.signal();
        }
    }

    @SuppressWarnings("WaitNotInLoop") // Every caller loops.
    private static void await(Condition condition) {
        try {
            condition.await();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw OrderedPipeline.stopped();
        }
    }

    private void end(int number, @Nullable Throwable failure) {
        lock.lock();
        try {
            lanes.get(number).failure = failure;
            lanes.get(number).done = true;
            headMoved.signal();
        } finally {
            lock.unlock();
        }
    }

    /** Returns when no task is running any more. A task stops when it next fills a batch. */
    @Override
    public void close() {
        lock.lock();
        try {
            closed = true;
            for (Lane lane : lanes) {
                lane.room.signal();
            }
        } finally {
            lock.unlock();
        }
        pipeline.close();
    }

    /** Where a task writes. */
    public final class Outlet {
        private final ByteWriter buffer = new ByteWriter();
        private Batch batch = new Batch(0);
        private int number;

        private Outlet() {}

        /** The same object throughout the task, but {@link #endRecord} may empty it. */
        public ByteWriter buffer() {
            return buffer;
        }

        /** Says that the buffer ends with a whole record. Call it often: it is cheap. */
        public void endRecord() {
            if (batch.endRecordAt(buffer.size())) {
                handOver();
            }
        }

        private void run(int newNumber) {
            number = newNumber;
            buffer.clear();
            try {
                task.accept(this, number);
                if (buffer.size() > batch.lengthOf(batch.records())) {
                    endRecord();
                }
            } finally {
                if (batch.records() > 0) {
                    handOver();
                }
            }
        }

        /** Leaves out the start of a record that a failure cut short. */
        private void handOver() {
            buffer.setSize(batch.lengthOf(batch.records()));
            buffer.swap(batch.bytes());
            try {
                batch = exchange(number, batch);
            } catch (SstkitException stopped) {
                batch.clear();
                throw stopped;
            }
        }
    }

    /** A task, and its batches that wait for the reader. */
    private final class Lane implements OrderedPipeline.Task {
        final Deque<Batch> batches = new ArrayDeque<>(0);
        final Condition room = lock.newCondition();
        final int number;
        @Nullable Throwable failure;
        boolean done;

        Lane(int number) {
            this.number = number;
        }

        @Override
        public void run(OrderedPipeline.Turn turn) {
            outlets.get().run(number);
        }

        @Override
        public void finish() {
            end(number, null);
        }

        @Override
        public void failed(Throwable thrown) {
            end(number, thrown);
        }
    }
}

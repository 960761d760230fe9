package io.sstkit.writer;

import io.sstkit.core.error.InvalidRequestException;
import io.sstkit.core.error.MalformedValueException;
import io.sstkit.core.error.SstkitException;
import io.sstkit.core.schema.TableSchema;
import io.sstkit.writer.mutation.Mutation;
import io.sstkit.writer.publish.WriteOptions;
import io.sstkit.writer.sort.MutationBatch;
import io.sstkit.writer.sort.Sorter;
import io.sstkit.writer.statement.Template;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicLongArray;
import org.jspecify.annotations.Nullable;

/**
 * Takes writes from many threads to one sorter. Each thread encodes into whichever lane is free, so
 * memory does not grow with the number of threads.
 *
 * <p>Invariant: a write that happens-before another loses to it. Without a write time, its lower
 * sequence number sees to that. At equal write times the sorter goes by arrival, so those writes
 * all pass through one batch.
 */
final class Intake {
    private static final int MAX_LANES = 32;

    /** A full batch takes up to 2 MiB, so all lanes together take an eighth of the memory. */
    private static final long MEMORY_PER_LANE = 16 << 20;

    /**
     * The unused longs on each side of the sequence counter. Every write takes the counter's cache
     * line from another core, and would take the fields that lay beside it too.
     */
    private static final int PADDING = 16;

    private final Sorter sorter;
    private final TableSchema schema;
    private final Lane[] lanes;
    private final MutationBatch timed;
    private final AtomicLongArray sequence = new AtomicLongArray(2 * PADDING + 1);

    private volatile boolean shut;

    /** Once the sorter has failed, writes that had returned may be lost. */
    private volatile @Nullable Throwable failure;

    private final class Lane {
        /**
         * A ReentrantLock would store its owner. Each store of a reference writes to the garbage
         * collector's card table, whose cache lines the cores would then take from each other.
         */
        final Semaphore lock = new Semaphore(1);

        final List<Mutation> mutations = new ArrayList<>();
        final MutationBatch batch = sorter.newBatch();
    }

    Intake(Sorter sorter, TableSchema schema, WriteOptions options) {
        this.sorter = sorter;
        this.schema = schema;
        long wanted = Math.min(2L * options.threads(), options.memory() / MEMORY_PER_LANE);
        this.lanes = new Lane[(int) Math.max(1, Math.min(wanted, MAX_LANES))];
        Arrays.setAll(lanes, i -> new Lane());
        this.timed = sorter.newBatch();
    }

    void write(Template template, @Nullable Object[] values) {
        Lane lane = lockLane();
        try {
            checkOpen();
            while (lane.mutations.size() < template.mutationCount()) {
                lane.mutations.add(new Mutation(schema));
            }
            template.bind(values, lane.mutations);
            if (template.hasWriteTime()) {
                synchronized (timed) {
                    add(template, lane, values, timed);
                }
            } else {
                add(template, lane, values, lane.batch);
            }
        } finally {
            lane.lock.release();
        }
    }

    /** A thread tries the same lane first each time, which keeps that lane in its core's cache. */
    private Lane lockLane() {
        int own = (int) (Thread.currentThread().getId() % lanes.length);
        for (int i = 0; i < lanes.length; i++) {
            Lane lane = lanes[(own + i) % lanes.length];
            if (lane.lock.tryAcquire()) {
                return lane;
            }
        }
        lanes[own].lock.acquireUninterruptibly();
        return lanes[own];
    }

    private void add(Template template, Lane lane, @Nullable Object[] values, MutationBatch batch) {
        int size = batch.size();
        try {
            template.addTo(batch, lane.mutations, values, sequence.getAndIncrement(PADDING));
            if (batch.isFull()) {
                sorter.append(batch);
            }
        } catch (MalformedValueException | InvalidRequestException refused) {
            batch.truncate(size); // A statement may be several mutations.

            throw refused instanceof MalformedValueException value ? value.forUsers() : refused;
        } catch (RuntimeException | Error e) {
            failure = e;
            throw e;
        }
    }

    void checkOpen() {
        checkSound();
        if (shut) {
            throw new IllegalStateException("The writer is finished or closed");
        }
    }

    private void checkSound() {
        Throwable earlier = failure;
        if (earlier != null) {
            throw new SstkitException(
                    "An earlier write failed, so nothing can be published: " + earlier.getMessage(),
                    earlier);
        }
    }

    /** Refuses further writes, and waits for those that have begun. */
    void shut() {
        shut = true;
        for (Lane lane : lanes) {
            lane.lock.acquireUninterruptibly();
            lane.lock.release();
        }
    }

    /** Shuts, and leaves every write that has returned in the sorter. */
    void drain() {
        checkOpen();
        shut();
        checkSound();
        for (Lane lane : lanes) {
            sorter.append(lane.batch);
        }
        sorter.append(timed);
    }
}

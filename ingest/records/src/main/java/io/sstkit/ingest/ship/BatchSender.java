package io.sstkit.ingest.ship;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.sstkit.core.display.Human;
import io.sstkit.core.work.Parallel;
import io.sstkit.storage.Folder;
import io.sstkit.storage.FolderLock;
import io.sstkit.table.directory.Shipping;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Runs a command on each of a table's batches in an outbox, oldest first, and removes a batch once
 * the command has succeeded on it. The outbox is its only state, so a restart carries on.
 *
 * <p>The command runs without a shell, with the batch's {@code <keyspace>/<table>} folder as its
 * last argument. Messages name only its program, as the arguments may hold a password.
 */
public final class BatchSender implements AutoCloseable {
    private static final String LOCK = ".sending";
    private static final long FIRST_PAUSE_MILLIS = 250;
    private static final long MAX_PAUSE_MILLIS = 30_000;
    private static final long OUTPUT_GRACE_MILLIS = 1000;

    /** How often to look for batches that another writer has left in the outbox. */
    private static final long IDLE_MILLIS = 30_000;

    private static final long STOP_CHECK_NANOS = TimeUnit.MILLISECONDS.toNanos(5);

    /** How long a stop waits for the last batches. */
    private static final long STOP_GRACE_NANOS = TimeUnit.SECONDS.toNanos(10);

    private final Shipping shipping;
    private final List<String> command;
    private final Consumer<String> log;
    private final Thread thread = Parallel.newThread(this::work, "sender");
    private final Semaphore news = new Semaphore(0);
    private volatile @Nullable RuntimeException failure;
    private volatile long lastSentAt;
    private final AtomicLong sent = new AtomicLong();

    /** Once set, the thread ends when the outbox is empty, or a batch has failed for that long. */
    private volatile @Nullable Duration patience;

    /** The log takes the command's output and the reasons for trying again, from any thread. */
    public BatchSender(Shipping shipping, String command, Consumer<String> log) {
        this.shipping = shipping;
        this.command = CommandLineWords.split(command);
        this.log = log;
    }

    /** Sends batches in the background as they appear, retrying without end. */
    public void start() {
        thread.start();
    }

    /** Says that there is a new batch. */
    public void wake() {
        news.release();
    }

    /** How many of the table's batches have not been sent. */
    public long waiting() {
        return batches().size();
    }

    /** How many batches the command has succeeded on. */
    public long sent() {
        return sent.get();
    }

    /** When the command last succeeded, in milliseconds since 1970; 0 if it has not yet. */
    public long lastSentAt() {
        return lastSentAt;
    }

    /** Throws what has stopped the background thread. A failing command never does. */
    public void throwIfFailed() {
        RuntimeException thrown = failure;
        if (thrown != null) {
            throw thrown;
        }
    }

    /**
     * Sends what is left, whether or not it was started, and returns how many batches it could not.
     *
     * @param limit how long to go on trying one batch
     */
    public long finish(Duration limit, BooleanSupplier stopRequested) {
        patience = limit;
        if (thread.getState() == Thread.State.NEW) {
            start();
        } else {
            wake();
        }
        long stoppedAt = System.nanoTime();
        while (thread.isAlive()
                && !Thread.currentThread().isInterrupted()
                && System.nanoTime() - stoppedAt < STOP_GRACE_NANOS) {
            LockSupport.parkNanos(STOP_CHECK_NANOS);
            stoppedAt = stopRequested.getAsBoolean() ? stoppedAt : System.nanoTime();
        }
        throwIfFailed();
        close();
        return waiting();
    }

    /** Ends a running command, whose batch stays for the next run. */
    @Override
    public void close() {
        thread.interrupt();
        Parallel.awaitEnd(thread, thread::interrupt);
    }

    private List<Folder> batches() {
        return shipping.outbox().batches().stream()
                .filter(batch -> tableIn(batch).exists())
                .toList();
    }

    private void work() {
        try {
            while (true) {
                // Read first: a batch that was published before finish() must be in the list.
                boolean isFinishing = patience != null;
                List<Folder> batches = batches();
                for (Folder batch : batches) {
                    if (!sendPatiently(batch)) {
                        return;
                    }
                }
                if (batches.isEmpty() && isFinishing) {
                    return;
                } else if (batches.isEmpty()) {
                    pause(IDLE_MILLIS);
                }
            }
        } catch (InterruptedException closed) {
            thread.interrupt();
        } catch (RuntimeException e) {
            failure = e;
        }
    }

    /** Pauses ever longer after each failure. Returns false if it gives up. */
    private boolean sendPatiently(Folder batch) throws InterruptedException {
        long since = System.nanoTime();
        for (long pause = FIRST_PAUSE_MILLIS; ; pause = Math.min(2 * pause, MAX_PAUSE_MILLIS)) {
            Duration limit = patience;
            String reason = send(batch);
            if (reason == null) {
                return true;
            }
            String message = "batch " + batch.name() + " was not sent: " + reason + ".";
            Duration spent = Duration.ofNanos(System.nanoTime() - since).plusMillis(pause);
            if (limit != null && spent.compareTo(limit) > 0) {
                log.accept(message);
                return false;
            }
            log.accept(
                    message + " Trying again in " + Human.duration(Duration.ofMillis(pause)) + ".");
            pause(pause);
            if (limit == null && patience != null) {
                since = System.nanoTime();
                pause = FIRST_PAUSE_MILLIS / 2;
            }
        }
    }

    private void pause(long millis) throws InterruptedException {
        if (news.tryAcquire(millis, TimeUnit.MILLISECONDS)) {
            news.drainPermits();
        }
    }

    /**
     * Returns why the batch is still there, or null. The lock is for writers that share the outbox.
     */
    private @Nullable String send(Folder batch) throws InterruptedException {
        try (FolderLock lock =
                batch.exists()
                        ? batch.tryLock(LOCK, FolderLock.Mode.EXCLUSIVE).orElse(null)
                        : null) {
            if (!batch.exists()) {
                return null;
            }
            if (lock == null) {
                return "another process is sending it";
            }
            int status = run(tableIn(batch));
            if (status != 0) {
                return command.get(0) + " ended with status " + status;
            }
            shipping.outbox().remove(batch);
            lastSentAt = System.currentTimeMillis();
            sent.incrementAndGet();
            return null;
        } catch (IOException e) {
            return e.getMessage();
        }
    }

    private int run(Folder table) throws IOException, InterruptedException {
        List<String> words = new ArrayList<>(command);
        words.add(Path.of(table.location()).toAbsolutePath().toString());
        Process process = new ProcessBuilder(words).redirectErrorStream(true).start();
        try {
            process.getOutputStream().close();
            // On a thread of its own, since a child of the command may hold the pipe open for ever.
            Thread relay = Parallel.newThread(() -> relay(process), "on-publish");
            relay.start();
            int status = process.waitFor();
            relay.join(OUTPUT_GRACE_MILLIS);
            return status;
        } finally {
            process.destroy();
        }
    }

    private void relay(Process process) {
        try (BufferedReader output = process.inputReader(UTF_8)) {
            for (String line = output.readLine(); line != null; line = output.readLine()) {
                log.accept(line);
            }
        } catch (IOException e) {
            log.accept(
                    "the rest of the output of "
                            + command.get(0)
                            + " was not read: "
                            + e.getMessage());
        }
    }

    private Folder tableIn(Folder batch) {
        return batch.child(shipping.keyspace()).child(shipping.table());
    }
}

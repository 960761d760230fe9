package io.sstkit.storage;

import io.sstkit.core.bytes.Bytes;
import io.sstkit.core.error.SstkitException;
import io.sstkit.core.work.Parallel;
import java.lang.System.Logger.Level;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;

/**
 * A lock made of files, for file systems that offer only a consistent listing.
 *
 * <p>The lock file holds a random identity, so that its holders follow it through a rename. Each
 * holder keeps an empty file beside it, and writes that anew until it lets go:
 *
 * <pre>
 * lease.IDENTITY.HOLDER.shared
 * lease.IDENTITY.HOLDER.exclusive-NAME
 * </pre>
 *
 * Invariant: a contender writes its lease before it looks for others. So of two at once, at least
 * one sees the other and gives way. Ages are judged by the file system's clock alone.
 */
public final class Lease implements FolderLock {
    /** How long the lease of a process that died goes on counting. */
    public static final Duration LIFETIME = Duration.ofMinutes(2);

    private static final long RENEWAL_SECONDS = 15;
    private static final long GONE = -1;
    private static final String PREFIX = "lease.";
    private static final String SHARED = ".shared";
    private static final System.Logger LOG = System.getLogger(Lease.class.getName());
    private static final ScheduledExecutorService RENEWER =
            Executors.newSingleThreadScheduledExecutor(work -> Parallel.newThread(work, "leases"));

    private final RemoteFolder folder;
    private final String file;
    private final Future<?> renewals;
    private final Mode mode;
    private long renewedMillis;
    private boolean lost;
    private boolean closed;

    private Lease(RemoteFolder folder, String file, Mode mode) {
        this.mode = mode;
        this.folder = folder;
        this.file = file;
        renewedMillis = write();
        renewals =
                RENEWER.scheduleWithFixedDelay(
                        this::renew, RENEWAL_SECONDS, RENEWAL_SECONDS, TimeUnit.SECONDS);
    }

    static Optional<FolderLock> tryTake(RemoteFolder folder, String name, Mode mode) {
        if (mode == Mode.SHARED && !folder.exists(name)) {
            return Optional.empty();
        }
        String identity = identityOf(folder, name);
        if (identity.isEmpty()) {
            identity = UUID.randomUUID().toString();
            folder.overwrite(name, identity.getBytes(StandardCharsets.UTF_8));
        }
        String ofThisLock = PREFIX + identity + ".";
        String exclusive = ".exclusive-" + name;
        Lease lease =
                new Lease(
                        folder,
                        ofThisLock + UUID.randomUUID() + (mode == Mode.SHARED ? SHARED : exclusive),
                        mode);
        boolean held = false;
        try {
            // Exclusive leases count by name too, as two contenders may each have made the file.
            Predicate<String> excludes =
                    other ->
                            other.endsWith(exclusive)
                                    || (mode == Mode.EXCLUSIVE && other.startsWith(ofThisLock));
            held =
                    lease.liveOthers().stream().noneMatch(excludes)
                            && identity.equals(identityOf(folder, name));
            return held ? Optional.of(lease) : Optional.empty();
        } finally {
            if (!held) {
                lease.close();
            }
        }
    }

    /** Empty if the file is missing, or was copied here from a local disk. */
    private static String identityOf(Folder folder, String name) {
        try {
            return new String(folder.readAll(name), StandardCharsets.UTF_8);
        } catch (MissingFileException absent) {
            return "";
        }
    }

    /** The names of the other leases here, after deleting those that have run out. */
    private List<String> liveOthers() {
        List<Listing.Entry> files = folder.list().files();
        long now =
                files.stream()
                        .filter(entry -> entry.name().equals(file))
                        .findAny()
                        .orElseThrow(
                                () ->
                                        new MissingFileException(
                                                "list", folder.locationOf(file), null))
                        .modifiedMillis();
        List<String> live = new ArrayList<>();
        for (Listing.Entry other : files) {
            if (!other.name().startsWith(PREFIX) || other.name().equals(file)) {
                continue;
            }
            if (now - other.modifiedMillis() > LIFETIME.toMillis()) {
                folder.delete(other.name());
            } else {
                live.add(other.name());
            }
        }
        return live;
    }

    /**
     * Also renews the lease, so that true stays true for a whole lifetime. A lease that another
     * process has deleted is lost for good, since that process may now hold the lock. So is an
     * exclusive lease that has expired, since another process may be about to delete it.
     */
    @Override
    public synchronized boolean isHeld() {
        if (closed || lost) {
            return false;
        }
        long previous = modifiedMillis();
        long now = previous == GONE ? GONE : write();
        lost =
                now == GONE
                        || (mode == Mode.EXCLUSIVE
                                && now - Math.min(previous, renewedMillis) > LIFETIME.toMillis());
        renewedMillis = now;
        if (lost) {
            folder.delete(file);
        }
        return !lost;
    }

    /** Returns the file system's time. */
    private long write() {
        folder.overwrite(file, Bytes.EMPTY);
        return modifiedMillis();
    }

    private long modifiedMillis() {
        return folder.entry(file).map(Listing.Entry::modifiedMillis).orElse(GONE);
    }

    private void renew() {
        try {
            isHeld();
        } catch (RuntimeException e) {
            // Some stores' clients throw unchecked, and one that escaped would end all renewals.
            LOG.log(Level.DEBUG, "Cannot renew a lock; trying again shortly. {0}", e.getMessage());
        }
    }

    @Override
    public synchronized void close() {
        if (closed) {
            return;
        }
        closed = true;
        renewals.cancel(false);
        try {
            // A lease that stays keeps the next run out for its whole lifetime.
            Parallel.uninterrupted(
                    () -> {
                        folder.delete(file);
                        return file;
                    });
        } catch (SstkitException e) {
            LOG.log(
                    Level.DEBUG,
                    "Cannot give up a lock, which will run out instead. {0}",
                    e.getMessage());
        }
    }
}

package io.sstkit.storage;

import io.sstkit.core.work.Parallel;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import org.jspecify.annotations.Nullable;

/** A new local file. It holds its descriptor until it is closed. */
final class LocalWritableFile implements WritableFile {
    private final String location;
    private final FileChannel channel;
    private long position;
    private @Nullable Thread backgroundSync;

    /**
     * The system reports a failed write-back only once, so it is kept for {@link #sync} to throw.
     */
    private volatile @Nullable IOException backgroundFailure;

    private LocalWritableFile(String location, FileChannel channel) {
        this.location = location;
        this.channel = channel;
    }

    static LocalWritableFile create(Path path) {
        try {
            FileChannel channel =
                    FileChannel.open(path, StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE);
            try {
                Ownership.inherit(path);
            } catch (IOException | RuntimeException e) {
                channel.close();
                throw e;
            }
            return new LocalWritableFile(path.toString(), channel);
        } catch (IOException e) {
            throw StorageException.of("create", path.toString(), e);
        }
    }

    @Override
    public void write(byte[] source, int offset, int length) {
        InterruptedWorkException.check(location);
        try {
            for (int done = 0; done < length; ) {
                int step = Math.min(length - done, LocalReadableFile.MAX_TRANSFER);
                done += channel.write(ByteBuffer.wrap(source, offset + done, step));
            }
            position += length;
        } catch (IOException e) {
            throw StorageException.of("write", location, e);
        }
    }

    @Override
    public long position() {
        return position;
    }

    @Override
    public void startSync() {
        if (backgroundSync == null || !backgroundSync.isAlive()) {
            backgroundSync = Parallel.newThread(this::syncInBackground, "sync");
            backgroundSync.start();
        }
    }

    private void syncInBackground() {
        try {
            channel.force(false);
        } catch (IOException e) {
            backgroundFailure = e;
        }
    }

    @Override
    public void sync() {
        if (backgroundSync != null) {
            Parallel.awaitEnd(backgroundSync, () -> {});
        }
        if (backgroundFailure != null) {
            throw StorageException.of("write", location, backgroundFailure);
        }
        InterruptedWorkException.check(location);
        try {
            // With metadata: Cassandra's transaction logs depend on modification times.
            channel.force(true);
        } catch (IOException e) {
            throw StorageException.of("write", location, e);
        }
    }

    @Override
    public void close() {
        try {
            channel.close();
        } catch (IOException e) {
            throw StorageException.of("write", location, e);
        }
    }
}

package io.sstkit.storage;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.ClosedChannelException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.LinkedHashSet;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A local file whose descriptor may be closed at any moment, and is then opened again.
 *
 * <p>This has two uses. The process keeps at most {@link #MAX_OPEN} descriptors however many files
 * are being read, by closing the oldest. And when the JDK closes a channel because one of its
 * readers was interrupted, the others carry on.
 */
final class LocalReadableFile implements ReadableFile {
    /** Half of the usual limit, which leaves the rest for files being written, jars and sockets. */
    static final int MAX_OPEN = 512;

    /** The JDK copies through a native buffer as large as the transfer, kept for each thread. */
    static final int MAX_TRANSFER = 256 << 10;

    /** The files that hold a descriptor, oldest first. Guards every change of {@link #channel}. */
    private static final Set<LocalReadableFile> OPEN = new LinkedHashSet<>();

    private final Path path;
    private final String location;
    private final BasicFileAttributes attributes;
    private volatile @Nullable FileChannel channel;
    private boolean closed;

    private LocalReadableFile(Path path, BasicFileAttributes attributes) {
        this.path = path;
        this.location = path.toString();
        this.attributes = attributes;
    }

    static LocalReadableFile open(Path path) {
        try {
            LocalReadableFile file =
                    new LocalReadableFile(
                            path, Files.readAttributes(path, BasicFileAttributes.class));
            file.reopen();
            return file;
        } catch (IOException e) {
            throw StorageException.of("read", path.toString(), e);
        }
    }

    @Override
    public String location() {
        return location;
    }

    @Override
    public long size() {
        return attributes.size();
    }

    @Override
    public void read(long position, byte[] target, int offset, int length) {
        requireRange(position, length);
        for (int done = 0; done < length; ) {
            int step = Math.min(length - done, MAX_TRANSFER);
            int count = readSome(ByteBuffer.wrap(target, offset + done, step), position + done);
            if (count < 0) {
                throw truncatedAt(position, length);
            }
            done += count;
        }
    }

    private int readSome(ByteBuffer target, long position) {
        InterruptedWorkException.check(location);
        try {
            FileChannel current = channel;
            return (current != null && current.isOpen() ? current : reopen())
                    .read(target, position);
        } catch (ClosedChannelException closedUnderUs) {
            return 0;
        } catch (IOException e) {
            throw StorageException.of("read", location, e);
        }
    }

    private FileChannel reopen() throws IOException {
        synchronized (OPEN) {
            if (closed) {
                throw new IllegalStateException(location + " is closed");
            }
            FileChannel current = channel;
            if (current != null && current.isOpen()) {
                return current;
            }
            release();
            if (OPEN.size() >= MAX_OPEN) {
                OPEN.iterator().next().release();
            }
            current = openSameFile();
            channel = current;
            OPEN.add(this);
            return current;
        }
    }

    private FileChannel openSameFile() throws IOException {
        FileChannel opened = FileChannel.open(path, StandardOpenOption.READ);
        try {
            BasicFileAttributes now = Files.readAttributes(path, BasicFileAttributes.class);
            if (!Objects.equals(now.fileKey(), attributes.fileKey())) {
                throw new NoSuchFileException(location);
            }
            return opened;
        } catch (IOException e) {
            opened.close();
            throw e;
        }
    }

    private void release() throws IOException {
        FileChannel current = channel;
        channel = null;
        OPEN.remove(this);
        if (current != null) {
            current.close();
        }
    }

    @Override
    public void close() {
        synchronized (OPEN) {
            closed = true;
            try {
                release();
            } catch (IOException e) {
                throw StorageException.of("close", location, e);
            }
        }
    }
}

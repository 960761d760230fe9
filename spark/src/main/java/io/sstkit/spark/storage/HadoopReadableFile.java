package io.sstkit.spark.storage;

import io.sstkit.storage.InterruptedWorkException;
import io.sstkit.storage.ReadableFile;
import java.io.EOFException;
import java.io.IOException;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.jspecify.annotations.Nullable;

/** A file that takes a connection only once it is read. */
final class HadoopReadableFile implements ReadableFile {
    private final FileSystem system;
    private final FileStatus status;
    private final String location;
    private @Nullable FSDataInputStream stream;

    HadoopReadableFile(FileSystem system, FileStatus status) {
        this.system = system;
        this.status = status;
        this.location = status.getPath().toString();
    }

    @Override
    public String location() {
        return location;
    }

    @Override
    public long size() {
        return status.getLen();
    }

    @Override
    public void read(long position, byte[] target, int offset, int length) {
        requireRange(position, length);
        InterruptedWorkException.check(location);
        try {
            stream().readFully(position, target, offset, length);
        } catch (EOFException e) {
            throw truncatedAt(position, length);
        } catch (IOException e) {
            throw HadoopCall.failure("read", location, e);
        }
    }

    private synchronized FSDataInputStream stream() throws IOException {
        if (stream == null) {
            stream = system.open(status.getPath());
        }
        return stream;
    }

    @Override
    public synchronized void close() {
        try {
            if (stream != null) {
                stream.close();
            }
        } catch (IOException e) {
            throw HadoopCall.failure("close", location, e);
        }
    }
}

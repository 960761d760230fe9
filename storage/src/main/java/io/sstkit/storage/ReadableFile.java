package io.sstkit.storage;

import io.sstkit.core.error.CorruptFileException;
import io.sstkit.core.error.MalformedValueException;
import java.io.InputStream;

/** A file that no longer changes, read at any position by any number of threads. */
public interface ReadableFile extends AutoCloseable {
    String location();

    long size();

    /**
     * Reads exactly {@code length} bytes.
     *
     * @throws CorruptFileException if the file does not hold them all
     */
    void read(long position, byte[] target, int offset, int length);

    /** Says that a range will be read soon, so that a remote store can start to fetch it. */
    default void prefetch(long position, long length) {}

    /** The whole file, which must be under 2 GiB. */
    default byte[] readAll() {
        if (size() > Integer.MAX_VALUE - 8) {
            throw corruptAt(0, "a file of this kind cannot be " + size() + " bytes long");
        }
        byte[] content = new byte[(int) size()];
        read(0, content, 0, content.length);
        return content;
    }

    /** The file from front to back. Closing the stream closes the file. */
    default InputStream asStream() {
        return new ReadableFileStream(this);
    }

    /** Refuses a read that does not lie within the file. */
    default void requireRange(long position, int length) {
        if (position < 0 || length < 0 || position > size() - length) {
            throw truncatedAt(position, length);
        }
    }

    /** The failure of a read of {@code length} bytes that does not lie within the file. */
    default CorruptFileException truncatedAt(long position, int length) {
        return corruptAt(
                position,
                "the file is cut short: it does not hold the " + length + " bytes expected here");
    }

    /** The error for damage at a position of this file. */
    default CorruptFileException corruptAt(long position, String problem) {
        return new CorruptFileException(location(), position, problem);
    }

    default CorruptFileException corruptAt(long position, MalformedValueException cause) {
        return new CorruptFileException(location(), position, cause.getMessage(), cause);
    }

    @Override
    void close();
}

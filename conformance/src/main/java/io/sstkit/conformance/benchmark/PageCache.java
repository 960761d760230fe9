package io.sstkit.conformance.benchmark;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.NoSuchFileException;

/** Reads files ahead of a measurement, so that neither side waits for the disk. */
final class PageCache {
    private static final int BUFFER_BYTES = 1 << 20;

    private final ByteBuffer buffer = ByteBuffer.allocateDirect(BUFFER_BYTES);

    /** Reads the file, or all files below the folder. */
    void load(File root) {
        File[] children = root.listFiles();
        if (children != null) {
            for (File child : children) {
                load(child);
            }
            return;
        }
        try (FileChannel file = FileChannel.open(root.toPath())) {
            while (file.read(buffer) >= 0) {
                buffer.clear();
            }
        } catch (NoSuchFileException gone) {
            // A running broker replaces its checkpoint files.
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}

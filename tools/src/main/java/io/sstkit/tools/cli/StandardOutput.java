package io.sstkit.tools.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.sstkit.core.display.Printable;
import io.sstkit.core.error.SstkitException;
import io.sstkit.storage.InterruptedWorkException;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.ClosedChannelException;
import org.jspecify.annotations.Nullable;

/**
 * The buffered stream of results, in UTF-8. Its failures are unchecked, and drop the buffer, which
 * BufferedOutputStream would try to write again. For one thread at a time.
 */
public final class StandardOutput extends OutputStream {
    private static final int BUFFER_BYTES = 64 * 1024;

    private final OutputStream sink;
    private final byte[] buffer = new byte[BUFFER_BYTES];
    private int length;
    private volatile boolean readerLeft;
    private volatile @Nullable Runnable beforeWrite;

    StandardOutput(OutputStream sink) {
        this.sink = sink;
    }

    /** Writes the text as it is; text from data must be made {@link Printable} first. */
    public void print(CharSequence text) {
        write(text.toString().getBytes(UTF_8));
    }

    public void println(CharSequence text) {
        print(text);
        write('\n');
    }

    @Override
    public void write(int b) {
        if (length == buffer.length) {
            flush();
        }
        buffer[length++] = (byte) b;
    }

    @Override
    public void write(byte[] bytes) {
        write(bytes, 0, bytes.length);
    }

    @Override
    public void write(byte[] bytes, int offset, int count) {
        if (count > buffer.length - length) {
            flush();
        }
        if (count >= buffer.length) {
            send(bytes, offset, count);
        } else {
            System.arraycopy(bytes, offset, buffer, length, count);
            length += count;
        }
    }

    @Override
    public void flush() {
        int count = length;
        length = 0;
        if (count > 0) {
            send(buffer, 0, count);
        }
    }

    /** Only flushes: the stream outlives any writer that wraps it. */
    @Override
    public void close() {
        flush();
    }

    /** Whether a write failed because the pipe's reader, such as {@code head}, has had enough. */
    public boolean readerLeft() {
        return readerLeft;
    }

    /** Runs an action each time before bytes leave the buffer. */
    void before(Runnable action) {
        beforeWrite = action;
    }

    private void send(byte[] bytes, int offset, int count) {
        Runnable action = beforeWrite;
        if (action != null) {
            action.run();
        }
        try {
            // In pieces, because a FileOutputStream copies each write into native memory, whole.
            for (int sent = 0; sent < count; sent += BUFFER_BYTES) {
                sink.write(bytes, offset + sent, Math.min(BUFFER_BYTES, count - sent));
            }
            sink.flush();
        } catch (ClosedChannelException e) {
            throw new InterruptedWorkException("standard output");
        } catch (IOException e) {
            // Java reports EPIPE only by its text, which the launcher's locale fixes.
            readerLeft = "Broken pipe".equals(e.getMessage());
            throw new SstkitException(
                    "Cannot write to standard output: "
                            + e.getMessage()
                            + ". The output is incomplete.",
                    e);
        }
    }
}

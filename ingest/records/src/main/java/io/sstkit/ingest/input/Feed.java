package io.sstkit.ingest.input;

import io.sstkit.core.bytes.ByteWriter;
import io.sstkit.core.bytes.Bytes;
import io.sstkit.core.error.SstkitException;
import io.sstkit.storage.StorageException;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.CharacterCodingException;

/** The bytes of an input, with a look ahead at them. For one thread at a time. */
public final class Feed {
    /** The JDK copies each read through a buffer of its size, which should stay in the cache. */
    private static final int MAX_READ = 128 << 10;

    /** Finds where a format's text can be cut. */
    public interface Cutter {
        /**
         * The first boundary between records at or after {@code target}, or -1 if the text does not
         * show one. The text starts at a boundary, and more of it may follow.
         */
        int cut(byte[] text, int target, int end);
    }

    private final String name;
    private final InputStream stream;
    private ByteWriter ahead = new ByteWriter();
    private int consumed;
    private boolean ended;
    private long bytesRead;

    /**
     * How far before the end of a chunk to look for a place to cut, as a fraction of it. It widens
     * when records prove longer, since a chunk that has to grow is read and searched twice.
     */
    private int cutZone = 64;

    public Feed(String name, InputStream stream) {
        this.name = name;
        this.stream = stream;
    }

    /** What messages call the input. */
    public String name() {
        return name;
    }

    /** A copy of the next bytes, which stay unread; fewer only at the end of the input. */
    public byte[] peek(int length) {
        readStream(ahead, length - (ahead.size() - consumed));
        return Bytes.copy(ahead.array(), consumed, Math.min(length, ahead.size() - consumed));
    }

    /** Passes over bytes that {@link #peek} has shown. */
    public void skip(int length) {
        consumed += length;
    }

    /** Passes over lines of any length. */
    public void skipLines(long count) {
        for (long left = count; left > 0; ) {
            byte[] text = peek(1 << 10);
            int end = Lines.endOf(text, 0, text.length);
            if (text.length == 0) {
                return;
            } else if (end > 0) {
                skip(end);
            } else {
                skip(Lines.afterBreak(text, 0, text.length));
                left--;
            }
        }
    }

    /** Passes over all before this offset in the input, and returns how many lines that was. */
    public long skipTo(long offset) {
        long lines = 0;
        ByteWriter passed = new ByteWriter();
        for (long left = offset - (bytesRead - ahead.size() + consumed);
                left > 0;
                left -= MAX_READ) {
            read(passed, (int) Math.min(left, MAX_READ));
            for (int i = 0; i < passed.size(); i++) {
                lines += passed.array()[i] == '\n' ? 1 : 0;
            }
            passed.clear();
        }
        return lines;
    }

    /** Appends the next bytes, and returns whether there were as many. */
    public boolean read(ByteWriter out, int length) {
        int wanted = out.size() + length;
        int buffered = Math.min(length, ahead.size() - consumed);
        out.write(ahead.array(), consumed, buffered);
        consumed += buffered;
        if (consumed == ahead.size()) {
            ahead.clear();
            consumed = 0;
        }
        readStream(out, length - buffered);
        return out.size() == wanted;
    }

    private void readStream(ByteWriter out, int length) {
        try {
            for (int left = length; left > 0 && !ended; ) {
                int step = Math.min(left, MAX_READ);
                int read = stream.read(out.reserve(step), out.size(), step);
                ended = read < 0;
                out.setSize(out.size() + Math.max(read, 0));
                bytesRead += Math.max(read, 0);
                left -= read;
            }
        } catch (CharacterCodingException e) {
            throw new SstkitException(
                    name
                            + " has bytes that are not in the stated encoding. Name the right one"
                            + " with --encoding.",
                    e);
        } catch (IOException e) {
            throw unreadable(name, e);
        }
    }

    static SstkitException unreadable(String name, IOException cause) {
        if (cause instanceof EOFException) {
            return new SstkitException(
                    name + " ends too soon. It is truncated, or still being written.", cause);
        }
        return StorageException.of("read", name, cause);
    }

    /** Fills an empty chunk with whole records of text; false at the end of the input. */
    public boolean nextChunk(Chunk chunk, Cutter cutter) {
        ByteWriter text = chunk.content();
        int target = chunk.targetSize() - chunk.targetSize() / cutZone;
        int limit = chunk.targetSize() + chunk.maxRecordSize();
        for (int size = chunk.targetSize();
                read(text, size - text.size());
                size = chunk.grow(limit)) {
            int cut = cutter.cut(text.array(), target, size);
            if (cut >= 0) {
                putBack(text, cut);
                break;
            }
            cutZone = Math.max(4, cutZone / 2);
            if (size == limit) {
                chunk.markCutShort();
                ended = true;
                ahead.clear();
                consumed = 0;
                break;
            }
        }
        if (ended && ahead.size() == 0) {
            chunk.markLast();
        }
        // A record takes at least one byte, and another that ends it.
        chunk.setMaxRecords(text.size() / 2 + 1);
        return text.size() > 0;
    }

    private void putBack(ByteWriter text, int cut) {
        ByteWriter later = ahead;
        ahead = later.size() == 0 && later.array().length <= MAX_READ ? later : new ByteWriter();
        int waiting = later.size() - consumed;
        ahead.write(text.array(), cut, text.size() - cut);
        ahead.write(later.array(), consumed, waiting);
        consumed = 0;
        text.setSize(cut);
    }
}

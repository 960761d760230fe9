package io.sstkit.s3;

import io.sstkit.core.bytes.Bytes;
import io.sstkit.storage.InterruptedWorkException;
import io.sstkit.storage.WritableFile;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A new object. It appears, whole and durable, when it is closed; after a failed write, never. */
final class S3WritableFile implements WritableFile {
    private static final int FIRST_PART_SIZE = 8 << 20;

    private final S3Object object;
    private byte[] part = Bytes.EMPTY;
    private int filled;
    private long position;
    private @Nullable MultipartUpload upload;
    private boolean failed;
    private boolean closed;

    S3WritableFile(S3Object object) {
        this.object = object;
    }

    @Override
    public void write(byte[] source, int offset, int length) {
        boolean failedBefore = failed;
        failed = true;
        InterruptedWorkException.check(object.location());
        for (int done = 0; done < length; ) {
            // Parts grow with the object, so that S3's 10,000 are enough for several terabytes.
            int partSize =
                    (int) Math.min(Math.max(FIRST_PART_SIZE, (position - filled) / 1000), 1 << 30);
            int count = Math.min(length - done, partSize - filled);
            if (filled + count > part.length) {
                int room = upload != null ? partSize : Math.min(partSize, 2 * (filled + count));
                part = Arrays.copyOf(part, room);
            }
            System.arraycopy(source, offset + done, part, filled, count);
            filled += count;
            position += count;
            done += count;
            if (filled == partSize) {
                sendPart();
            }
        }
        failed = failedBefore;
    }

    private void sendPart() {
        if (upload == null) {
            upload = new MultipartUpload(object);
        }
        upload.add(part, filled);
        part = Bytes.EMPTY;
        filled = 0;
    }

    @Override
    public long position() {
        return position;
    }

    @Override
    public void sync() {
        // S3 stores the object only when it is closed, and it is durable from then on.
    }

    @Override
    public void close() {
        if (closed) {
            return;
        }
        closed = true;
        try (MultipartUpload parts = upload) {
            if (failed) {
                return;
            }
            if (parts == null) {
                object.put(part, filled);
                return;
            }
            if (filled > 0) {
                sendPart();
            }
            parts.finish();
        } finally {
            part = Bytes.EMPTY;
        }
    }
}

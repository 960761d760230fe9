package io.sstkit.s3;

import io.sstkit.core.error.SstkitException;
import io.sstkit.core.work.Parallel;
import io.sstkit.storage.MissingFileException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Future;
import java.util.function.Function;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.s3.model.AbortMultipartUploadRequest;
import software.amazon.awssdk.services.s3.model.CompleteMultipartUploadRequest;
import software.amazon.awssdk.services.s3.model.CompletedPart;
import software.amazon.awssdk.services.s3.model.CreateMultipartUploadRequest;
import software.amazon.awssdk.services.s3.model.UploadPartCopyRequest;
import software.amazon.awssdk.services.s3.model.UploadPartRequest;

/** An object that is made part by part, and appears only on {@link #finish}. */
final class MultipartUpload implements AutoCloseable {
    static final int COPIED_PART_SIZE = 128 << 20;

    /** S3 allows 10,000. */
    private static final int MAX_PARTS = 10_000;

    private static final int PARTS_IN_FLIGHT = 3;

    private final S3Object object;
    private final String id;
    private final List<Future<CompletedPart>> parts = new ArrayList<>();
    private long size;
    private boolean finished;

    MultipartUpload(S3Object object) {
        this.object = object;
        var request =
                CreateMultipartUploadRequest.builder()
                        .bucket(object.bucket())
                        .key(object.key())
                        .build();
        Function<S3Client, String> create = s3 -> s3.createMultipartUpload(request).uploadId();
        id = Parallel.uninterrupted(() -> object.call("write", create));
    }

    /** Takes over the array. Waits if earlier parts are still on their way, to bound memory. */
    void add(byte[] content, int length) {
        if (parts.size() >= PARTS_IN_FLIGHT) {
            S3Connection.await(parts.get(parts.size() - PARTS_IN_FLIGHT), object.location());
        }
        var request =
                UploadPartRequest.builder()
                        .bucket(object.bucket())
                        .key(object.key())
                        .uploadId(id)
                        .partNumber(parts.size() + 1)
                        .build();
        start(length, s3 -> s3.uploadPart(request, S3Object.body(content, length)).eTag());
    }

    void copy(S3Object source, long length) {
        long step = Math.max(COPIED_PART_SIZE, length / MAX_PARTS + 1);
        for (long from = 0; from < length; from += step) {
            long count = Math.min(step, length - from);
            var request =
                    UploadPartCopyRequest.builder()
                            .sourceBucket(source.bucket())
                            .sourceKey(source.key())
                            .copySourceRange("bytes=" + from + "-" + (from + count - 1))
                            .destinationBucket(object.bucket())
                            .destinationKey(object.key())
                            .uploadId(id)
                            .partNumber(parts.size() + 1)
                            .build();
            start(count, s3 -> s3.uploadPartCopy(request).copyPartResult().eTag());
        }
    }

    /** Takes the request for the next part, which returns its ETag. */
    private void start(long length, Function<S3Client, String> request) {
        CompletedPart.Builder part = CompletedPart.builder().partNumber(parts.size() + 1);
        size += length;
        parts.add(S3Connection.start(() -> part.eTag(object.call("write", request)).build()));
    }

    void finish() {
        List<CompletedPart> done =
                parts.stream().map(part -> S3Connection.await(part, object.location())).toList();
        var request =
                CompleteMultipartUploadRequest.builder()
                        .bucket(object.bucket())
                        .key(object.key())
                        .uploadId(id)
                        .multipartUpload(upload -> upload.parts(done))
                        .build();
        try {
            object.call("write", s3 -> s3.completeMultipartUpload(request));
        } catch (MissingFileException noSuchUpload) {
            // A retry gets this answer if the first attempt succeeded but its response was lost.
            if (object.entry().filter(entry -> entry.size() == size).isEmpty()) {
                throw noSuchUpload;
            }
        }
        finished = true;
    }

    @Override
    public void close() {
        if (!finished) {
            parts.forEach(part -> part.cancel(false));
            abort(object, id);
        }
    }

    /** Frees the parts, even on an interrupted thread. A failure costs only their space. */
    static void abort(S3Object object, String id) {
        var request =
                AbortMultipartUploadRequest.builder().bucket(object.bucket()).key(object.key());
        try {
            Parallel.uninterrupted(
                    () ->
                            object.call(
                                    "write",
                                    s3 -> s3.abortMultipartUpload(request.uploadId(id).build())));
        } catch (SstkitException leftForTheNextWriter) {
            // See S3Folder.deleteRecursively.
        }
    }
}

package io.sstkit.s3;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.sstkit.storage.Folder;
import io.sstkit.storage.ReadableFile;
import java.io.ByteArrayInputStream;
import java.net.URI;
import software.amazon.awssdk.auth.credentials.AwsBasicCredentials;
import software.amazon.awssdk.auth.credentials.StaticCredentialsProvider;
import software.amazon.awssdk.http.AbortableInputStream;
import software.amazon.awssdk.http.ExecutableHttpRequest;
import software.amazon.awssdk.http.HttpExecuteRequest;
import software.amazon.awssdk.http.HttpExecuteResponse;
import software.amazon.awssdk.http.SdkHttpClient;
import software.amazon.awssdk.http.SdkHttpResponse;
import software.amazon.awssdk.http.urlconnection.UrlConnectionHttpClient;

/**
 * Makes the SDK load its classes for the launcher's class archive, without which they take most of
 * a second at each start. Its requests are answered in memory, and it uses no real credentials.
 */
public final class S3TrainingRun implements Runnable {
    private static final String LISTING =
            """
            <ListBucketResult><IsTruncated>false</IsTruncated><Contents><Key>t/a</Key><Size>1</Size>
            <LastModified>2026-01-31T12:00:00.000Z</LastModified><ETag>"0"</ETag></Contents>
            <CommonPrefixes><Prefix>t/b/</Prefix></CommonPrefixes></ListBucketResult>
            """;

    public S3TrainingRun() {}

    @Override
    public void run() {
        UrlConnectionHttpClient.create().close();
        S3Connection.use(
                S3Connection.builder()
                        .httpClient(new CannedAnswers())
                        .endpointOverride(URI.create("https://training.invalid"))
                        .forcePathStyle(true)
                        .credentialsProvider(
                                StaticCredentialsProvider.create(
                                        AwsBasicCredentials.create("made-up", "made-up")))
                        .build());
        try {
            Folder folder = new S3Provider().folder("bucket/t");
            folder.exists();
            folder.exists("a");
            folder.writeAll("c", folder.readAll("a"));
            try (ReadableFile file = folder.open("a")) {
                file.readAll();
            }
        } finally {
            S3Connection.use(null);
        }
    }

    /** A bucket with one object of one byte. */
    private static final class CannedAnswers implements SdkHttpClient {
        @Override
        public ExecutableHttpRequest prepareRequest(HttpExecuteRequest asked) {
            String path = asked.httpRequest().encodedPath();
            byte[] body = (path.endsWith("/bucket") ? LISTING : "x").getBytes(UTF_8);
            boolean isMissing = path.endsWith("/c") && asked.contentStreamProvider().isEmpty();
            SdkHttpResponse head =
                    SdkHttpResponse.builder()
                            .statusCode(isMissing ? 404 : 200)
                            .putHeader("Content-Length", Integer.toString(body.length))
                            .putHeader("Last-Modified", "Sat, 31 Jan 2026 12:00:00 GMT")
                            .build();
            return new ExecutableHttpRequest() {
                @Override
                public HttpExecuteResponse call() {
                    return HttpExecuteResponse.builder()
                            .response(head)
                            .responseBody(
                                    AbortableInputStream.create(new ByteArrayInputStream(body)))
                            .build();
                }

                @Override
                public void abort() {}
            };
        }

        @Override
        public void close() {}
    }
}

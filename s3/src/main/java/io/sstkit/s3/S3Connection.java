package io.sstkit.s3;

import io.sstkit.core.error.InvalidRequestException;
import io.sstkit.core.work.Parallel;
import io.sstkit.storage.InterruptedWorkException;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.auth.credentials.AwsCredentialsProvider;
import software.amazon.awssdk.auth.credentials.DefaultCredentialsProvider;
import software.amazon.awssdk.awscore.retry.AwsRetryStrategy;
import software.amazon.awssdk.core.SdkSystemSetting;
import software.amazon.awssdk.core.checksums.RequestChecksumCalculation;
import software.amazon.awssdk.core.checksums.ResponseChecksumValidation;
import software.amazon.awssdk.core.exception.SdkClientException;
import software.amazon.awssdk.core.exception.SdkException;
import software.amazon.awssdk.http.urlconnection.UrlConnectionHttpClient;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.regions.providers.AwsProfileRegionProvider;
import software.amazon.awssdk.regions.providers.AwsRegionProviderChain;
import software.amazon.awssdk.regions.providers.SystemSettingsRegionProvider;
import software.amazon.awssdk.retries.api.BackoffStrategy;
import software.amazon.awssdk.retries.api.RetryStrategy;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.s3.S3ClientBuilder;

/** The process's one S3 client, set up as every AWS tool is, and the threads that wait for it. */
final class S3Connection {
    private static final int DEFAULT_ATTEMPTS = 9;

    /** They mostly wait, so their number has nothing to do with the cores. */
    private static final ExecutorService THREADS =
            Executors.newFixedThreadPool(16, work -> Parallel.newThread(work, "s3"));

    private static @Nullable S3Client client;

    private S3Connection() {}

    /** Makes a request, with retries. Takes the action as a verb, such as "read". */
    static <T> T call(String action, String location, Function<S3Client, T> request) {
        InterruptedWorkException.check(location);
        try {
            return request.apply(client());
        } catch (SdkException e) {
            InterruptedWorkException.check(location);
            throw S3Failures.explain(action, location, e);
        }
    }

    static <T> Future<T> start(Callable<T> requests) {
        return THREADS.submit(requests);
    }

    /** The result of what was started, or its failure. Unlike a socket, it heeds an interrupt. */
    static <T> T await(Future<T> started, String location) {
        try {
            return started.get();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedWorkException(location);
        } catch (ExecutionException e) {
            Parallel.rethrow(e.getCause());
            throw new IllegalStateException(e);
        }
    }

    private static synchronized S3Client client() {
        if (client == null) {
            try {
                client = connect();
            } catch (RuntimeException e) {
                // The SDK's words are left out, since they quote the settings.
                throw new InvalidRequestException(
                        "Cannot use the AWS settings.\nCheck that AWS_ENDPOINT_URL, if set, is a URL"
                                + " such as https://host:9000, that AWS_MAX_ATTEMPTS is a number, and"
                                + " that the files in ~/.aws are well formed.");
            }
        }
        return client;
    }

    private static S3Client connect() {
        S3ClientBuilder builder =
                S3Client.builder()
                        .region(region())
                        .credentialsProvider(credentials())
                        // Many compatible stores lack these checksums. SSTables have their own.
                        .requestChecksumCalculation(RequestChecksumCalculation.WHEN_REQUIRED)
                        .responseChecksumValidation(ResponseChecksumValidation.WHEN_REQUIRED)
                        .overrideConfiguration(settings -> settings.retryStrategy(retries()))
                        .httpClientBuilder(
                                UrlConnectionHttpClient.builder()
                                        .connectionTimeout(Duration.ofSeconds(5)));
        boolean isAmazon;
        try (S3Client probe = builder.build()) {
            isAmazon = probe.serviceClientConfiguration().endpointOverride().isEmpty();
        }
        // Other stores seldom have a host name for each bucket. Amazon tells a bucket's region.
        return builder.forcePathStyle(!isAmazon).crossRegionAccessEnabled(isAmazon).build();
    }

    private static Region region() {
        return new AwsRegionProviderChain(
                        new SystemSettingsRegionProvider(),
                        () ->
                                Optional.ofNullable(System.getenv("AWS_DEFAULT_REGION"))
                                        .filter(name -> !name.isBlank())
                                        .map(Region::of)
                                        .orElse(null),
                        new AwsProfileRegionProvider(),
                        () -> Region.US_EAST_1)
                .getRegion();
    }

    /** The standard chain. Its failure is marked, so that it is neither retried nor quoted. */
    private static AwsCredentialsProvider credentials() {
        AwsCredentialsProvider chain = DefaultCredentialsProvider.builder().build();
        return () -> {
            try {
                return chain.resolveCredentials();
            } catch (SdkException e) {
                throw new S3Failures.NoCredentialsException();
            }
        };
    }

    /** Beyond the SDK's rules, any failure on our side is retried: a cut answer may not parse. */
    private static RetryStrategy retries() {
        BackoffStrategy pauses =
                BackoffStrategy.exponentialDelay(Duration.ofMillis(100), Duration.ofSeconds(8));
        return AwsRetryStrategy.standardRetryStrategy().toBuilder()
                .maxAttempts(
                        SdkSystemSetting.AWS_MAX_ATTEMPTS
                                .getIntegerValue()
                                .orElse(DEFAULT_ATTEMPTS))
                .retryOnException(
                        failure ->
                                failure instanceof SdkClientException
                                        && !Thread.currentThread().isInterrupted())
                .backoffStrategy(pauses)
                .throttlingBackoffStrategy(pauses)
                .circuitBreakerEnabled(false)
                .build();
    }
}

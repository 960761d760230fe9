package io.sstkit.conformance.s3;

import io.sstkit.conformance.support.Checkout;
import io.sstkit.conformance.support.Folders;
import io.sstkit.conformance.support.Ports;
import io.sstkit.conformance.support.Unchecked;
import io.sstkit.storage.Folder;
import io.sstkit.storage.LocalFolder;
import io.sstkit.storage.Locations;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** S3Proxy as a child JVM on loopback. It keeps each bucket as a directory. */
public final class S3Server {
    public static final String ACCESS_KEY = "made-up-key";
    public static final String SECRET_KEY = "made-up-secret";

    private static @Nullable S3Server shared;

    private final Path buckets;
    private final Relay relay;
    private final AtomicInteger bucketCount = new AtomicInteger();

    private S3Server(boolean fullSpeed) throws IOException, InterruptedException {
        Path home = Files.createTempDirectory("sstkit-s3proxy-");
        buckets = Files.createDirectory(home.resolve("buckets"));
        int port = Ports.free();
        Path settings =
                Files.writeString(
                        home.resolve("s3proxy.conf"),
                        """
                        s3proxy.endpoint=http://127.0.0.1:%s
                        s3proxy.authorization=aws-v2-or-v4
                        s3proxy.identity=%s
                        s3proxy.credential=%s
                        jclouds.provider=filesystem-nio2
                        jclouds.identity=unused
                        jclouds.credential=unused
                        jclouds.filesystem.basedir=%s
                        """
                                .formatted(port, ACCESS_KEY, SECRET_KEY, buckets));
        String jar =
                Files.readString(
                        Checkout.root().resolve("conformance/s3/target/runtime.classpath"));
        Path log = home.resolve("s3proxy.log");
        ProcessBuilder command =
                new ProcessBuilder(
                        Checkout.java(),
                        "-Xmx512m",
                        "-XX:+UseSerialGC",
                        "-XX:TieredStopAtLevel=" + (fullSpeed ? 4 : 1),
                        "-jar",
                        jar.strip(),
                        "--properties",
                        settings.toString());
        command.environment().put("AWS_EC2_METADATA_DISABLED", "true");
        Process process = command.redirectErrorStream(true).redirectOutput(log.toFile()).start();
        Runtime.getRuntime()
                .addShutdownHook(
                        new Thread(
                                () -> {
                                    Unchecked.get(process.destroyForcibly()::waitFor);
                                    Folders.delete(home);
                                }));
        while (!isListening(port)) {
            if (!process.isAlive()) {
                throw new IllegalStateException("S3Proxy did not start:\n" + Files.readString(log));
            }
            Thread.sleep(50);
        }
        relay = new Relay(port);
    }

    /** The one server of this JVM, at which sstkit in this JVM is pointed from now on. */
    public static S3Server shared() {
        return shared(false);
    }

    /** Benchmarks ask for full speed; tests prefer a quick start. The first caller decides. */
    public static synchronized S3Server shared(boolean fullSpeed) {
        if (shared == null) {
            shared = Unchecked.get(() -> new S3Server(fullSpeed));
            System.setProperty("aws.endpointUrlS3", shared.relay.url());
            System.setProperty("aws.accessKeyId", ACCESS_KEY);
            System.setProperty("aws.secretAccessKey", SECRET_KEY);
            System.setProperty("aws.disableEc2Metadata", "true");
        }
        return shared;
    }

    private static boolean isListening(int port) {
        try (Socket socket = new Socket(InetAddress.getLoopbackAddress(), port)) {
            return socket.isConnected();
        } catch (IOException notYet) {
            return false;
        }
    }

    /** The variables that point a child process at this server. */
    public Map<String, String> environment() {
        return Map.of(
                "AWS_ENDPOINT_URL",
                relay.url(),
                "AWS_ACCESS_KEY_ID",
                ACCESS_KEY,
                "AWS_SECRET_ACCESS_KEY",
                SECRET_KEY,
                "AWS_EC2_METADATA_DISABLED",
                "true");
    }

    /** All requests pass through it. */
    public Relay relay() {
        return relay;
    }

    /** The URL of a new, empty bucket. */
    public String newBucket() {
        String url = "s3://bucket-" + bucketCount.incrementAndGet();
        Folders.create(directoryOf(url));
        return url;
    }

    /** Where the server keeps what is at a URL. A file that is put there is an object at once. */
    public Path directoryOf(String url) {
        return buckets.resolve(url.substring("s3://".length()));
    }

    /** Uploads all that a directory holds, so that it lies at the URL. */
    public String upload(Path directory, String url) {
        copy(LocalFolder.of(directory), Locations.folder(url));
        return url;
    }

    private static void copy(Folder from, Folder to) {
        from.list().fileNames().forEach(name -> from.copy(name, to, name));
        from.list().folders().forEach(name -> copy(from.child(name), to.child(name)));
    }
}

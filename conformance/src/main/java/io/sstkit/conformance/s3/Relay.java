package io.sstkit.conformance.s3;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.time.Duration;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Passes HTTP between loopback ports. It counts, and it can delay or break any request. */
public final class Relay {
    private static final Pattern REQUEST =
            Pattern.compile("((?:GET|HEAD|PUT|POST|DELETE) /\\S*) HTTP/1");

    /** What becomes of one request. */
    public enum Fate {
        PASSES,
        /** It is answered with 503 SlowDown. */
        THROTTLED,
        /** It is answered with 403 AccessDenied. */
        DENIED,
        /** The server acts on it, but the connection ends before the whole answer is through. */
        CUT
    }

    private final ServerSocket listener = new ServerSocket(0, 64, InetAddress.getLoopbackAddress());
    private final int serverPort;
    private final Queue<String> requests = new ConcurrentLinkedQueue<>();
    private final AtomicLong bytes = new AtomicLong();
    private volatile Duration delay = Duration.ZERO;
    private volatile Function<String, Fate> fates = request -> Fate.PASSES;

    Relay(int serverPort) throws IOException {
        this.serverPort = serverPort;
        start(
                () -> {
                    while (!listener.isClosed()) {
                        Connection connection = new Connection(listener.accept());
                        start(connection::passRequests);
                        start(connection::passAnswers);
                    }
                });
    }

    public String url() {
        return "http://localhost:" + listener.getLocalPort();
    }

    /** Forgets the counts, the delay and the fates. */
    public void reset() {
        requests.clear();
        bytes.set(0);
        delay = Duration.ZERO;
        fates = request -> Fate.PASSES;
    }

    public void delayEachRequest(Duration by) {
        delay = by;
    }

    /** The function is given a request as {@link #requests} has it. */
    public void decide(Function<String, Fate> fateOfRequest) {
        fates = fateOfRequest;
    }

    /** Each as its method and target, such as {@code GET /bucket/key}. */
    public List<String> requests() {
        return List.copyOf(requests);
    }

    /** Of all answers, with their headers. */
    public long bytesSent() {
        return bytes.get();
    }

    private interface Work {
        void run() throws IOException, InterruptedException;
    }

    private static void start(Work work) {
        Thread thread =
                new Thread(
                        () -> {
                            try {
                                work.run();
                            } catch (IOException | InterruptedException closed) {
                                // Either side may hang up.
                            }
                        },
                        "relay");
        thread.setDaemon(true);
        thread.start();
    }

    /** A client waits for each answer, so a request always starts at the start of a read. */
    private final class Connection {
        private final Socket client;
        private final Socket server = new Socket(InetAddress.getLoopbackAddress(), serverPort);
        private volatile Fate fate = Fate.PASSES;

        Connection(Socket client) throws IOException {
            this.client = client;
            client.setTcpNoDelay(true);
            server.setTcpNoDelay(true);
        }

        void passRequests() throws IOException, InterruptedException {
            byte[] buffer = new byte[256 << 10];
            try (client;
                    server) {
                InputStream in = client.getInputStream();
                for (int count; (count = in.read(buffer)) > 0; ) {
                    Matcher start =
                            REQUEST.matcher(
                                    new String(buffer, 0, Math.min(count, 2048), ISO_8859_1));
                    if (start.lookingAt()) {
                        requests.add(start.group(1));
                        Thread.sleep(delay.toMillis());
                        fate = fates.apply(start.group(1));
                        if (fate == Fate.THROTTLED || fate == Fate.DENIED) {
                            refuse(
                                    fate == Fate.DENIED ? 403 : 503,
                                    fate == Fate.DENIED ? "AccessDenied" : "SlowDown");
                            in.transferTo(OutputStream.nullOutputStream());
                            return;
                        }
                    }
                    server.getOutputStream().write(buffer, 0, count);
                }
            }
        }

        private void refuse(int status, String code) throws IOException {
            String body = "<Error><Code>" + code + "</Code></Error>";
            String head =
                    "HTTP/1.1 %s %s\r\nContent-Length: %s\r\nConnection: close\r\n\r\n"
                            .formatted(status, code, body.length());
            client.getOutputStream().write((head + body).getBytes(ISO_8859_1));
        }

        void passAnswers() throws IOException {
            byte[] buffer = new byte[256 << 10];
            try (client;
                    server) {
                InputStream in = server.getInputStream();
                for (int count; (count = in.read(buffer)) > 0; ) {
                    boolean cut =
                            fate == Fate.CUT
                                    && !new String(buffer, 0, 12, ISO_8859_1)
                                            .equals("HTTP/1.1 100");
                    bytes.addAndGet(count);
                    if (cut) {
                        // S3Proxy starts to answer while it still joins an upload's parts, and a
                        // retry must not overtake that.
                        server.shutdownOutput();
                        in.transferTo(OutputStream.nullOutputStream());
                        client.getOutputStream().write(buffer, 0, Math.max(0, count - 8));
                        return;
                    }
                    client.getOutputStream().write(buffer, 0, count);
                }
            }
        }
    }
}

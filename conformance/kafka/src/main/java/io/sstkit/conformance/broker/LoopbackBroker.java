package io.sstkit.conformance.broker;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.StringReader;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Properties;
import java.util.stream.IntStream;
import kafka.server.KafkaConfig;
import kafka.server.KafkaRaftServer;
import kafka.tools.StorageTool;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.utils.Time;

/**
 * A real single-node KRaft broker on loopback. Started again on the same folder, it has the same
 * data and ports.
 *
 * <p>Once it is up, it prints four addresses, a line each: a plain one, one that wants SASL/PLAIN,
 * one with TLS that wants a client certificate, and one with TLS and SASL. It halts when its
 * standard input ends, so that it never outlives whoever started it.
 */
public final class LoopbackBroker {
    private static final int FIRST_PORT = 10_000;
    private static final int PORTS = 10_000;

    private static final String SETTINGS =
            """
            process.roles=broker,controller
            node.id=1
            listeners=PLAIN://%1$s,SASL://%2$s,TLS://%4$s,SECURE://%5$s,CONTROLLER://%3$s
            advertised.listeners=PLAIN://%1$s,SASL://%2$s,TLS://%4$s,SECURE://%5$s
            controller.quorum.voters=1@%3$s
            controller.listener.names=CONTROLLER
            inter.broker.listener.name=PLAIN
            listener.security.protocol.map=PLAIN:PLAINTEXT,SASL:SASL_PLAINTEXT,\
            TLS:SSL,SECURE:SASL_SSL,CONTROLLER:PLAINTEXT
            listener.name.sasl.sasl.enabled.mechanisms=PLAIN
            listener.name.sasl.plain.sasl.jaas.config=\
            org.apache.kafka.common.security.plain.PlainLoginModule required user_ada="lovelace";
            listener.name.secure.sasl.enabled.mechanisms=PLAIN,SCRAM-SHA-512
            listener.name.secure.plain.sasl.jaas.config=\
            org.apache.kafka.common.security.plain.PlainLoginModule required user_ada="lovelace";
            listener.name.secure.scram-sha-512.sasl.jaas.config=\
            org.apache.kafka.common.security.scram.ScramLoginModule required;
            listener.name.tls.ssl.client.auth=required
            ssl.keystore.password=lovelace
            ssl.truststore.password=lovelace
            auto.create.topics.enable=false
            offsets.topic.replication.factor=1
            offsets.topic.num.partitions=1
            transaction.state.log.replication.factor=1
            transaction.state.log.min.isr=1
            transaction.state.log.num.partitions=1
            group.initial.rebalance.delay.ms=0
            group.min.session.timeout.ms=1000
            broker.heartbeat.interval.ms=300
            broker.session.timeout.ms=4000
            log.retention.ms=-1
            log.cleaner.dedupe.buffer.size=8388608
            socket.send.buffer.bytes=-1
            """;

    private LoopbackBroker() {}

    /** Takes the folder to keep everything in. */
    public static void main(String[] args) {
        try {
            Properties settings = prepare(Path.of(args[0]).toAbsolutePath());
            new KafkaRaftServer(KafkaConfig.fromProps(settings, false), Time.SYSTEM).startup();
            for (String listener : settings.getProperty("advertised.listeners").split(",")) {
                System.out.println(URI.create(listener).getAuthority());
            }
            System.in.transferTo(OutputStream.nullOutputStream());
            Runtime.getRuntime().halt(0);
        } catch (Exception failure) {
            failure.printStackTrace();
            Runtime.getRuntime().halt(1);
        }
    }

    private static Properties prepare(Path home) throws IOException, InterruptedException {
        Path file = Files.createDirectories(home).resolve("server.properties");
        Properties settings = new Properties();
        if (Files.exists(file)) {
            try (InputStream in = Files.newInputStream(file)) {
                settings.load(in);
            }
            // The folder may have been moved.
            placeFiles(settings, home);
            return settings;
        }
        settings.load(new StringReader(SETTINGS.formatted(freeAddresses(5))));
        placeFiles(settings, home);
        try (OutputStream out = Files.newOutputStream(file)) {
            settings.store(out, null);
        }
        String[] format = {
            "format",
            "--cluster-id=" + Uuid.randomUuid(),
            "-c",
            file.toString(),
            "--add-scram",
            "SCRAM-SHA-512=[name=ada,password=lovelace]"
        };
        StorageTool.execute(format, System.err);
        return settings;
    }

    /** One self-signed certificate is the broker's, the client's, and what both of them trust. */
    private static void placeFiles(Properties settings, Path home)
            throws IOException, InterruptedException {
        Path keys = home.resolve("keys.p12");
        settings.setProperty("log.dirs", home.resolve("data").toString());
        settings.setProperty("ssl.keystore.location", keys.toString());
        settings.setProperty("ssl.truststore.location", keys.toString());
        if (!Files.exists(keys)) {
            String keytool = Path.of(System.getProperty("java.home"), "bin", "keytool").toString();
            ProcessBuilder command = new ProcessBuilder(keytool, "-keystore", keys.toString());
            command.command()
                    .addAll(
                            List.of(
                                    "-genkeypair -keyalg EC -dname CN=loopback -ext san=ip:127.0.0.1 -validity 3650 -storepass lovelace"
                                            .split(" ")));
            command.redirectError(ProcessBuilder.Redirect.INHERIT).start().waitFor();
        }
    }

    /**
     * The ports lie below the range that kernels choose from, and below that of the tests' other
     * servers. So no connection takes one while the broker starts, or is away.
     */
    private static Object[] freeAddresses(int count) {
        long start = ProcessHandle.current().pid() * count;
        return IntStream.range(0, PORTS)
                .map(step -> FIRST_PORT + (int) ((start + step) % PORTS))
                .filter(LoopbackBroker::isFree)
                .limit(count)
                .mapToObj(port -> "127.0.0.1:" + port)
                .toArray();
    }

    private static boolean isFree(int port) {
        try (ServerSocket probe = new ServerSocket(port, 1, InetAddress.getByName("127.0.0.1"))) {
            return probe.isBound();
        } catch (IOException inUse) {
            return false;
        }
    }
}

package io.sstkit.conformance.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.sstkit.conformance.manual.Guide;
import io.sstkit.conformance.support.Checkout;
import io.sstkit.tools.Cli;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The Kafka samples do what their README says. */
class SamplesTest {
    private static final Path SAMPLES = Checkout.root().resolve("samples/kafka");

    @Test
    void theDemoRunsFromBrokerToQuery() throws IOException, InterruptedException {
        ProcessBuilder command =
                new ProcessBuilder(SAMPLES.resolve("demo").toString()).redirectErrorStream(true);
        command.environment().put("SSTKIT_CLASSPATH", System.getProperty("java.class.path"));
        command.environment().put("JAVA_HOME", System.getProperty("java.home"));
        Process demo = command.start();
        String output = new String(demo.getInputStream().readAllBytes(), UTF_8);
        assertThat(demo.waitFor()).as(output).isZero();
        assertThat(output).contains("Consumed 5 records", "Consumed 3 records");
        assertThat(output.substring(output.indexOf("== Query")))
                .contains("node 3 is full", "old snapshots")
                .doesNotContain("Wrong room", "lunch");
    }

    @Test
    void theGuideTakesATopicIntoTheCluster(@TempDir Path home) throws Exception {
        Guide guide = new Guide("kafka-topic", home).set("BROKER", Services.broker().address());
        guide.useNewKeyspace();
        List<String> records = Files.readAllLines(guide.file("records.txt"));
        try (Topic topic = new Topic(Services.broker(), "orders")) {
            guide.with("kafka-topics.sh", words -> topic.create(1, Map.of()));
            guide.with("kafka-console-producer.sh", words -> produce(topic, records));

            assertThat(guide.follow())
                    .satisfiesExactly(
                            row -> assertThat(row).contains("1001", "ada@example.org", "17.90"),
                            row -> assertThat(row).contains("1006", "8.00"));
        }
    }

    /** As Kafka's console producer does with the guide's properties. */
    private static void produce(Topic topic, List<String> lines) {
        for (String line : lines) {
            String[] parts = line.split("\t");
            topic.send(
                    0,
                    System.currentTimeMillis(),
                    parts[0].getBytes(UTF_8),
                    parts[1].equals("NULL") ? null : parts[1].getBytes(UTF_8));
        }
        topic.flush();
    }

    @Test
    void theServicesOptionsAreAccepted(@TempDir Path home) throws IOException {
        try (Rig rig = new Rig(home)) {
            rig.topic.create(1, Map.of());
            String options =
                    Files.readString(SAMPLES.resolve("consume.options"))
                            .replace("/etc/sstkit", SAMPLES.toString())
                            .replace("/var/lib/sstkit", home.toString())
                            .replace("127.0.0.1:9092", Services.broker().address())
                            .replace("topic = chat", "topic = " + rig.topic.name())
                            .replace("9464", "0");
            Cli.succeed(
                    "consume",
                    "--options",
                    rig.file("consume.options", options),
                    "--until-caught-up");
            assertThat(home.resolve("data/demo/chat/schema.cql")).exists();
        }
    }
}

package io.sstkit.conformance.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.sstkit.conformance.support.Folders;
import io.sstkit.tools.Cli;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.zip.CRC32;
import org.apache.kafka.clients.admin.Admin;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The fixture is what the first release left after consuming the four records sent below. */
class ReleasedDirectoryTest {
    @Test
    void consumingCarriesOnFromFormatOne(@TempDir Path home) throws Exception {
        try (Rig rig = new Rig(home)) {
            rig.topic.create(2, Map.of());
            rig.send(0, "1", "{'v':'one'}");
            rig.send(1, "2", "{'v':'two'}");
            rig.send(0, "3", "{'v':'three'}");
            rig.send(0, "1", null);
            Folders.copy(Path.of("src/test/resources/format-1/consumed"), home.resolve("out"));
            pointAt(rig.topic.name(), rig.table("out").resolve(".sstkit/manifest"));
            Cli.succeed("verify", rig.table("out"));
            assertThat(Cli.succeed("compact", rig.table("out"), "--dry-run", "--format=json").out())
                    .containsPattern("\"provenance\": ?\"deletions\"");
            assertThat(rig.drain("out").expect(0).out()).startsWith("Consumed 0 records");

            // With the same Kafka time, it wins only if the last write time has been read too.
            rig.send(0, "3", "{'v':'a third'}");
            assertThat(rig.drain("out").expect(0).out()).startsWith("Consumed 1 record ");
            assertThat(rig.rows("*", "out"))
                    .containsExactly("{'k': 2, 'v': 'two'}", "{'k': 3, 'v': 'a third'}");
        }
    }

    /** A broker chooses each topic's id, so the fixture must take the name and id of this run's. */
    private static void pointAt(String topic, Path manifest) throws Exception {
        String id;
        try (Admin admin = Admin.create(Map.of("bootstrap.servers", Services.broker().address()))) {
            id =
                    admin.describeTopics(List.of(topic)).allTopicNames().get().get(topic).topicId()
                            + "";
        }
        String body =
                Files.readString(manifest)
                        .replaceFirst("kafka.released [^,]+", "kafka." + topic + " " + id)
                        .replaceFirst("crc32 .*\n", "");
        CRC32 crc = new CRC32();
        crc.update(body.getBytes(UTF_8));
        Files.writeString(manifest, body + "crc32 " + Long.toHexString(crc.getValue()) + "\n");
    }
}

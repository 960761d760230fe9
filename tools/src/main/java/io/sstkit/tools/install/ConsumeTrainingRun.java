package io.sstkit.tools.install;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.sstkit.ingest.kafka.daemon.TrainingBroker;
import io.sstkit.tools.Sstkit;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;

/** Consumes a record of Avro and one of Debezium's JSON, each from a broker of its own. */
final class ConsumeTrainingRun {
    private static final String AVRO_SCHEMA =
            """
            {"type": "record", "name": "t", "fields": [{"name": "k", "type": "int"}]}\
            """;
    private static final byte[] AVRO_ONE = {2};
    private static final String EVENT =
            """
            {"schema":{"type":"struct","optional":false},\
            "payload":{"before":null,"after":{"k":2},"source":{},"op":"c"}}\
            """;

    private ConsumeTrainingRun() {}

    /** Returns whether it worked; if not, that costs only speed. */
    static boolean run(Path folder) {
        try {
            Path schema =
                    Files.writeString(
                            folder.resolve("topic.cql"), "CREATE TABLE t (k int PRIMARY KEY)");
            Path avro = Files.writeString(folder.resolve("topic.avsc"), AVRO_SCHEMA);
            byte[] event = EVENT.getBytes(UTF_8);
            return consume(AVRO_ONE, "--value-schema=" + avro, schema, folder.resolve("avro"))
                    && consume(event, "--value-format=debezium", schema, folder.resolve("json"));
        } catch (IOException e) {
            return false;
        }
    }

    private static boolean consume(byte[] value, String format, Path schema, Path out)
            throws IOException {
        try (TrainingBroker broker = new TrainingBroker(value)) {
            String[] command = {
                "consume",
                format,
                "--schema=" + schema,
                "--out=" + out,
                "--topic=" + TrainingBroker.TOPIC,
                "--bootstrap-server=" + broker.address(),
                "--until-caught-up",
                "--max-outage=60s"
            };
            return Sstkit.run(command, InputStream.nullInputStream(), System.out, System.err) == 0;
        }
    }
}

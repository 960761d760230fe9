package io.sstkit.conformance.benchmark;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.sstkit.conformance.cassandra.CassandraJvm;
import io.sstkit.conformance.kafka.Broker;
import io.sstkit.conformance.kafka.BrokerProcess;
import io.sstkit.conformance.kafka.Topic;
import io.sstkit.conformance.support.Unchecked;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.LongFunction;
import org.apache.kafka.common.utils.Utils;

/** {@code sstkit consume} draining a topic, against a consumer that feeds the stock writer. */
final class ConsumeScenarios {
    private static final String STOCK_CONSUMER = "io.sstkit.conformance.agent.StockConsumer";
    static final String TOPIC = "bench";

    /** A fixed date, and a hundred records to each millisecond. */
    private static final long START_MILLIS = 1_700_000_000_000L;

    private static final int RECORDS_PER_MILLI = 100;

    /** Fewer than usual, since each record is over 3 KB with its schema. */
    private static final long DEBEZIUM_ROWS = 1_000_000;

    private record Consume(Workload workload, String format) implements Scenario.Side {
        @Override
        public Measurement run(Bench bench) {
            return withBroker(bench, workload, format, address -> drain(bench, address));
        }

        private Measurement drain(Bench bench, String address) {
            Path out = bench.newFolder();
            ProcessBuilder command =
                    bench.sstkitCommand(
                            "consume",
                            "--schema",
                            Inputs.schema(bench, workload),
                            "--out",
                            out,
                            "--bootstrap-server",
                            address,
                            "--topic",
                            TOPIC,
                            "--until-caught-up",
                            "--value-format",
                            format);
            command.command()
                    .addAll(
                            switch (format) {
                                case "avro" ->
                                        List.of(
                                                "--value-schema",
                                                avroSchema(bench, workload).toString());
                                case "protobuf" ->
                                        List.of(
                                                "--value-schema",
                                                descriptorSet(bench, workload).toString());
                                case "json" -> List.of("--epoch-unit", "ms");
                                default -> List.of();
                            });
            return bench.measure(command).withOutput(out);
        }
    }

    private ConsumeScenarios() {}

    static List<Scenario> all() {
        List<Scenario> all = new ArrayList<>();
        for (Workload workload : Workload.STANDARD) {
            all.add(
                    new Scenario(
                            "consume-avro/" + workload.name(),
                            consume(workload, "avro"),
                            stockConsumer(workload, "avro", "GenericDatumReader"),
                            Target.fasterInTheMean(7)));
        }
        for (Workload workload : Workload.STANDARD) {
            all.add(
                    new Scenario(
                            "consume-json/" + workload.name(),
                            consume(workload, "json"),
                            stockConsumer(workload, "json", "Jackson"),
                            Target.fasterInTheMean(6)));
        }
        for (Workload standard : Workload.STANDARD) {
            Workload workload = standard.withRows(DEBEZIUM_ROWS);
            all.add(
                    new Scenario(
                            "consume-debezium/" + workload.name(),
                            consume(workload, "debezium"),
                            stockConsumer(workload, "debezium", "Jackson"),
                            Target.faster(4)));
        }
        return all;
    }

    /** The same rows as Protobuf, against sstkit itself on Avro. */
    static List<Scenario> protobuf() {
        return Workload.STANDARD.stream()
                .map(
                        workload ->
                                new Scenario(
                                        "consume-protobuf/" + workload.name(),
                                        consume(workload, "protobuf"),
                                        new Scenario.Baseline(
                                                "sstkit, Avro", consume(workload, "avro")),
                                        Target.atMostTimesAsLong(1.3)))
                .toList();
    }

    private static Scenario.Side consume(Workload workload, String format) {
        return new Consume(workload, format);
    }

    private static Scenario.Baseline stockConsumer(
            Workload workload, String format, String decoder) {
        return new Scenario.Baseline(
                "KafkaConsumer, " + decoder + " and CQLSSTableWriter per core",
                bench ->
                        withBroker(
                                bench,
                                workload,
                                format,
                                address -> {
                                    Path out = bench.newFolder();
                                    return bench.measure(
                                                    CassandraJvm.FULL_SPEED.process(
                                                            bench.newFolder(),
                                                            List.of(),
                                                            STOCK_CONSUMER,
                                                            format,
                                                            workload.qualifiedName(),
                                                            workload.createTable(),
                                                            out,
                                                            address,
                                                            TOPIC,
                                                            avroSchema(bench, workload)))
                                            .withOutput(out);
                                }));
    }

    static Path avroSchema(Bench bench, Workload workload) {
        String schema = new WorkloadRecords(workload).avroSchema().toString();
        return Unchecked.get(
                () -> Files.writeString(bench.newFolder().resolve("value.avsc"), schema));
    }

    private static Path descriptorSet(Bench bench, Workload workload) {
        byte[] descriptors = new WorkloadMessages(workload).descriptorSet();
        return Unchecked.get(
                () -> Files.write(bench.newFolder().resolve("value.desc"), descriptors));
    }

    /** Measures against a warm broker that holds the workload. */
    static Measurement withBroker(
            Bench bench, Workload workload, String format, Function<String, Measurement> measure) {
        Path home =
                bench.cached(
                        workload,
                        "kafka-" + format + "-" + bench.cores(),
                        folder -> produce(bench, workload, format, folder));
        return measure.apply(bench.broker(home, ConsumeScenarios::startWarm).address());
    }

    private static Broker startWarm(Path home) {
        Broker broker = BrokerProcess.atFullSpeed(home);
        try (Topic topic = new Topic(broker, TOPIC)) {
            topic.warmUp();
            return broker;
        } catch (RuntimeException failure) {
            broker.close();
            throw failure;
        }
    }

    /** A partition for each core, so that the baseline's threads all have the same to do. */
    private static void produce(Bench bench, Workload workload, String format, Path home) {
        int partitions = bench.cores();
        WorkloadRecords records = new WorkloadRecords(workload);
        DebeziumEvents events = new DebeziumEvents(records.avroSchema());
        WorkloadMessages messages = new WorkloadMessages(workload);
        LongFunction<List<Object>> rows = bench.rows(workload);
        try (Broker broker = BrokerProcess.atFullSpeed(home);
                Topic topic = new Topic(broker, TOPIC).create(partitions, Map.of())) {
            for (long i = 0; i < bench.rowCount(workload); i++) {
                List<Object> row = rows.apply(i);
                byte[] key = row.get(0).toString().getBytes(UTF_8);
                byte[] value =
                        switch (format) {
                            case "avro" -> records.toAvro(row);
                            case "protobuf" -> messages.toProtobuf(row);
                            case "debezium" -> events.toInsert(records.toRecord(row), i);
                            default -> records.toJson(row);
                        };
                topic.send(
                        Utils.toPositive(Utils.murmur2(key)) % partitions,
                        START_MILLIS + i / RECORDS_PER_MILLI,
                        key,
                        value);
            }
            topic.flush();
        }
    }
}

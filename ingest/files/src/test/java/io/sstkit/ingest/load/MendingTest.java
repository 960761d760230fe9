package io.sstkit.ingest.load;

import static java.nio.file.StandardCopyOption.REPLACE_EXISTING;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.sstkit.ingest.ShippingOptions;
import io.sstkit.inspector.TableReader;
import io.sstkit.inspector.query.Results;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.apache.avro.Schema;
import org.apache.avro.SchemaBuilder;
import org.apache.avro.file.DataFileReader;
import org.apache.avro.file.DataFileWriter;
import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.avro.generic.GenericDatumWriter;
import org.apache.avro.generic.GenericRecord;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A load and its mended rejects must give the table that the mended input gives. */
class MendingTest {
    private static final String TABLE =
            "CREATE TABLE ks.t (k int, c int, d int, v int, l list<int>, s int static, PRIMARY KEY (k, c, d))";
    private static final List<String> FIELDS = List.of("op", "k", "c", "d", "v", "l", "s");
    private static final Schema AVRO = avroSchema();

    @TempDir Path scratch;

    private static Schema avroSchema() {
        SchemaBuilder.FieldAssembler<Schema> fields = SchemaBuilder.record("r").fields();
        FIELDS.forEach(fields::optionalString);
        return fields.endRecord();
    }

    private static LoadOptions.Builder options() {
        return LoadOptions.builder(TABLE)
                .input(new InputOptions().opField("op"))
                .maxErrors("unlimited");
    }

    private LoadResult load(String out, LoadOptions.Builder options, List<Path> inputs) {
        return new LoadJob(scratch.resolve(out), options.build()).run(inputs);
    }

    private LoadResult loadRejects(LoadResult first, LoadOptions.Builder options) {
        return load("mended", options.timestamp(first.writeTime()), rejectsOf(first));
    }

    private static List<Path> rejectsOf(LoadResult result) {
        return result.rejected().files().stream().map(Path::of).toList();
    }

    /** An x spoils a key until the first mending, and a y until the second. */
    private static List<String[]> records(Random random, List<String> faults) {
        List<String[]> records = new ArrayList<>();
        for (int i = 0; i < 25; i++) {
            String key = random.nextInt(2) + faults.get(random.nextInt(faults.size()));
            String c = "" + random.nextInt(2);
            String d = "" + random.nextInt(2);
            String value = "" + random.nextInt(100);
            String list = random.nextBoolean() ? "[" + value + "]" : "[1, " + value + "]";
            records.add(
                    switch (random.nextInt(12)) {
                        case 0 -> new String[] {"d", key, null, null, null, null, null};
                        case 1 -> new String[] {"d", key, c, null, null, null, null};
                        case 2, 3 -> new String[] {"d", key, c, d, null, null, null};
                        case 4, 5 -> new String[] {"u", key, c, d, value, null, value};
                        default -> new String[] {"i", key, c, d, value, list, null};
                    });
        }
        return records;
    }

    private Path write(String name, List<String[]> records) throws IOException {
        Path file = scratch.resolve(name);
        boolean isCsv = name.endsWith("csv");
        List<GenericRecord> objects = new ArrayList<>();
        StringBuilder text = new StringBuilder(isCsv ? String.join(",", FIELDS) + "\n" : "");
        for (String[] record : records) {
            GenericRecord object = new GenericData.Record(AVRO);
            for (int i = 0; i < record.length; i++) {
                object.put(i, record[i]);
            }
            objects.add(object);
            List<String> fields =
                    Stream.of(record).map(f -> f == null ? "" : '"' + f + '"').toList();
            text.append(isCsv ? String.join(",", fields) : object.toString()).append('\n');
        }
        return name.endsWith("avro") ? writeAvro(file, objects) : Files.writeString(file, text);
    }

    private static Path writeAvro(Path file, List<GenericRecord> records) throws IOException {
        try (DataFileWriter<GenericRecord> writer =
                new DataFileWriter<>(new GenericDatumWriter<>(AVRO))) {
            writer.create(AVRO, file.toFile());
            for (GenericRecord record : records) {
                writer.append(record);
            }
        }
        return file;
    }

    private static void mend(List<Path> files, String fault) throws IOException {
        for (Path file : files) {
            if (!file.toString().endsWith("avro")) {
                Files.writeString(file, Files.readString(file).replace(fault, ""));
                continue;
            }
            List<GenericRecord> records = new ArrayList<>();
            try (DataFileReader<GenericRecord> reader =
                    new DataFileReader<>(file.toFile(), new GenericDatumReader<>())) {
                reader.forEach(records::add);
            }
            records.forEach(
                    record -> record.put("k", record.get("k").toString().replace(fault, "")));
            writeAvro(file, records);
        }
    }

    private List<String> rows(String out) {
        List<String> rows = new ArrayList<>();
        try (TableReader table = TableReader.open(scratch.resolve(out).resolve("ks/t"));
                Results results = table.select("SELECT * FROM t")) {
            while (results.next()) {
                rows.add(
                        Stream.of("k", "c", "d", "v", "l", "s")
                                .map(name -> name + "=" + results.get(name))
                                .toList()
                                .toString());
            }
        }
        return rows;
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11})
    void mendedRejectsTakeTheirPlaces(int seed) throws IOException {
        Random random = new Random(seed);
        String format = List.of("csv", "json", "avro").get(seed % 3);
        List<String> faults = List.of("", "", "x", "y");
        List<Path> inputs =
                List.of(
                        write("a." + format, records(random, faults)),
                        write("b." + format, records(random, faults)));
        List<Path> later = List.of(write("later.csv", records(random, List.of("")).subList(0, 2)));
        ShippingOptions outbox = ShippingOptions.outbox(scratch.resolve("outbox"));

        LoadResult first = load("mended", options().shipping(outbox), inputs);
        load("mended", options().shipping(outbox).compact(seed % 2 == 0), later);
        mend(rejectsOf(first), "x");
        LoadResult second = loadRejects(first, options().shipping(outbox));
        mend(rejectsOf(second), "y");
        assertThat(loadRejects(second, options().shipping(outbox)).hasFindings()).isFalse();

        mend(inputs, "x");
        mend(inputs, "y");
        assertThat(load("whole", options(), inputs).hasFindings()).isFalse();
        load("whole", options(), later);
        assertThat(rows("mended")).isEqualTo(rows("whole"));

        Path cluster = Files.createDirectories(scratch.resolve("cluster/ks/t"));
        try (Stream<Path> files = Files.walk(scratch.resolve("outbox"))) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                Files.write(cluster.resolve(file.getFileName()), Files.readAllBytes(file));
            }
        }
        assertThat(rows("cluster")).isEqualTo(rows("whole"));
    }

    @Test
    void placesHoldAcrossChunksThreadsAndSpills() throws IOException {
        Random random = new Random(1);
        StringBuilder csv = new StringBuilder("op,k,c,d,v\n");
        for (int i = 0; i < 40_000; i++) {
            csv.append(random.nextInt(5) == 0 ? "d," : "i,").append(random.nextInt(3000));
            csv.append(random.nextInt(50) == 0 ? "x" : "").append(",0,0,").append(i).append('\n');
        }
        List<Path> input = List.of(Files.writeString(scratch.resolve("a.csv"), csv));
        LoadResult first = load("mended", options().memory(1 << 20).threads(3), input);
        mend(rejectsOf(first), "x");
        loadRejects(first, options().memory(1 << 20).threads(3));
        mend(input, "x");
        load("whole", options(), input);
        assertThat(rows("mended")).hasSizeGreaterThan(2000).isEqualTo(rows("whole"));
    }

    @Test
    void withoutALocalCopyOnlyKnownPlacesAreTaken() throws IOException {
        ShippingOptions only = ShippingOptions.outbox(scratch.resolve("outbox")).shipOnly(true);
        Path input =
                Files.writeString(
                        scratch.resolve("a.csv"),
                        "op,k,c,d,v\ni,1,0,0,5x\ni,1,0,0,3\ni,2x,0,0,3\n");
        LoadResult first = load("mended", options().shipping(only), List.of(input));
        mend(rejectsOf(first), "x");
        assertThat(loadRejects(first, options().shipping(only)).records()).isEqualTo(2);

        Files.writeString(rejectsOf(first).get(0), "op,k,c,d,v\ni,1,0,0,5\n");
        assertThatThrownBy(() -> loadRejects(first, options().shipping(only)))
                .hasMessageContaining("is not all here");
    }

    private LoadResult loadAndEdit(String csv, UnaryOperator<String> edit) throws IOException {
        LoadResult first =
                load(
                        "mended",
                        options(),
                        List.of(Files.writeString(scratch.resolve("a.csv"), csv)));
        Path rejects = rejectsOf(first).get(0);
        Files.writeString(rejects, edit.apply(Files.readString(rejects)));
        return first;
    }

    @ParameterizedTest
    @ValueSource(strings = {"i,1,0,0,5\n", "i,2,0,0,9\ni,1,0,0,5\n", "d,1,0,,\n"})
    void aRecordWhosePlaceIsLostIsRefusedIfItMatters(String mended) throws IOException {
        String header = "op,k,c,d,v\n";
        LoadResult first =
                loadAndEdit(
                        header + "i,1,0,0,5x\ni,1,0,0,3\ni,2,0,0,9x\n", text -> header + mended);
        List<String> before = rows("mended");
        assertThatThrownBy(() -> loadRejects(first, options()))
                .hasMessageContaining("cannot be told: (1, 0");
        assertThat(rows("mended")).isEqualTo(before);
    }

    @Test
    void recordsThatWereMovedInAvroAreNoticed() throws IOException {
        LoadResult first = load("mended", options(), List.of(insertsOfOneRow("5x", "3", "9x")));
        Path rejects = rejectsOf(first).get(0);

        Files.move(insertsOfOneRow("9", "5"), rejects, REPLACE_EXISTING);
        assertThatThrownBy(() -> loadRejects(first, options()))
                .hasMessageContaining("cannot be told: (1, 0");
        Files.move(insertsOfOneRow("5", "9"), rejects, REPLACE_EXISTING);
        loadRejects(first, options());
        assertThat(rows("mended")).singleElement().asString().contains("v=9");
    }

    private Path insertsOfOneRow(String... values) throws IOException {
        return write(
                "a.avro",
                Stream.of(values).map(v -> new String[] {"i", "1", "0", "0", v}).toList());
    }

    @Test
    void aRejectMayBeDroppedWhereTheOthersMeetNoRecord() throws IOException {
        LoadResult first =
                loadAndEdit(
                        "op,k,c,d,v\ni,1,0,0,4\nrubbish\ni,1,0,1,3\ni,1,0,0,2x\n",
                        text -> text.replace("rubbish\n", "").replace("x", ""));
        loadRejects(first, options());
        assertThat(rows("mended")).hasSize(2).first().asString().contains("v=2");
    }

    @Test
    void aTieOfGivenWriteTimesIsRefused() throws IOException {
        LoadResult first =
                loadAndEdit(
                        "op,k,c,d,v,writetime(v)\ni,1,0,0,9x,50\ni,1,0,0,3,50\n",
                        text -> text.replace("x", ""));
        assertThatThrownBy(() -> loadRejects(first, options())).hasMessageContaining("(1, 0, 0)");
    }
}

package io.sstkit.ingest.load;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.avro.Schema;
import org.apache.avro.file.CodecFactory;
import org.apache.avro.file.DataFileWriter;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.avro.generic.GenericDatumWriter;
import org.apache.avro.io.DecoderFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LoadAvroTest {
    private static final String KV_FIELDS =
            "{'name':'k','type':'long'},{'name':'v','type':['string','null'],'default':'unknown'}";

    @TempDir Path scratch;

    /** Records are in Avro's JSON encoding, with single quotes for double ones. */
    private static byte[] container(String codec, String fields, List<String> records)
            throws IOException {
        Schema schema =
                new Schema.Parser()
                        .parse(
                                ("{'type':'record','name':'r','fields':[" + fields + "]}")
                                        .replace('\'', '"'));
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (DataFileWriter<Object> writer =
                new DataFileWriter<>(new GenericDatumWriter<>(schema))) {
            writer.setCodec(CodecFactory.fromString(codec))
                    .setSyncInterval(4000)
                    .create(schema, bytes);
            for (String record : records) {
                writer.append(
                        new GenericDatumReader<>(schema)
                                .read(
                                        null,
                                        DecoderFactory.get()
                                                .jsonDecoder(schema, record.replace('\'', '"'))));
            }
        }
        return bytes.toByteArray();
    }

    @Test
    void aFieldThatOneTableDropsStillReachesAnother() throws IOException {
        Loads table = new Loads(scratch, Loads.KV);
        Path file =
                table.file(
                        "a.avro",
                        container("null", KV_FIELDS, List.of("{'k':1,'v':{'string':'a'}}")));
        LoadOptions options =
                LoadOptions.builder("CREATE TABLE u (v text, c int, PRIMARY KEY (v, c))")
                        .table(Loads.KV)
                        .input(new InputOptions().set("c = 0"))
                        .build();

        new LoadJob(table.out, options).runAll(List.of(file));

        assertThat(table.select("*")).containsExactly("1,a");
    }

    @ParameterizedTest
    @ValueSource(strings = {"null", "deflate", "snappy", "zstandard", "bzip2", "xz"})
    void appliesBlocksInOrderInEveryCodec(String codec) throws IOException {
        Loads table = new Loads(scratch, Loads.KV);
        byte[] file =
                container(
                        codec,
                        KV_FIELDS,
                        IntStream.range(0, 2000)
                                .mapToObj(
                                        i ->
                                                "{'k':"
                                                        + i % 2
                                                        + ",'v':{'string':'"
                                                        + (9999 - i)
                                                        + "'}}")
                                .toList());

        assertThat(
                        table.run(
                                        table.file("cut", Arrays.copyOf(file, file.length - 20)),
                                        "--max-errors",
                                        "unlimited")
                                .expect(1)
                                .err())
                .contains("truncated");
        byte[] twice = Arrays.copyOf(file, 2 * file.length);
        System.arraycopy(file, 0, twice, file.length, file.length);
        assertThat(table.run(table.file("joined", twice)).expect(1).err())
                .contains("another Avro file starts here");
        table.run(table.file("whole", file), "--memory", "2M").expect(0);
        assertThat(table.select("*")).containsExactlyInAnyOrder("0,8001", "1,8000");
    }

    @Test
    void takesANullAsNullWhateverTheDefault() throws IOException {
        Loads table = new Loads(scratch, Loads.KV);
        table.run(
                        table.file(
                                "a",
                                container(
                                        "null",
                                        KV_FIELDS,
                                        List.of("{'k':1,'v':{'string':'a'}}", "{'k':1,'v':null}"))))
                .expect(0);
        assertThat(table.select("*")).containsExactly("1,");
    }

    @Test
    void convertsLogicalAndNestedTypes() throws IOException {
        Loads table =
                new Loads(
                        scratch,
                        "CREATE TYPE place (city text, floor int, zip int); CREATE TABLE t (k int"
                                + " PRIMARY KEY, a timestamp, b date, c time, d decimal, e"
                                + " frozen<place>, f set<int>, g map<int, text>, h vector<float, 2>, i"
                                + " tuple<int, text>, j text)");
        String fields =
                """
                {'name':'k','type':'int'},
                {'name':'a','type':{'type':'long','logicalType':'timestamp-micros'}},
                {'name':'b','type':{'type':'int','logicalType':'date'}},
                {'name':'c','type':{'type':'int','logicalType':'time-millis'}},
                {'name':'d','type':{'type':'fixed','name':'n','size':3,'logicalType':'decimal','precision':5,'scale':2}},
                {'name':'e','type':{'type':'record','name':'p','fields':[{'name':'zip','type':'int'},{'name':'City','type':'string'}]}},
                {'name':'f','type':{'type':'array','items':'long'}},
                {'name':'g','type':{'type':'map','values':{'type':'enum','name':'e','symbols':['X','Y']}}},
                {'name':'h','type':{'type':'array','items':'double'}},
                {'name':'i','type':{'type':'record','name':'q','fields':[{'name':'x','type':'int'},{'name':'y','type':'string'}]}},
                {'name':'j','type':{'type':'array','items':'int'}},
                {'name':'life','type':['null','int']}\
                """;
        String record =
                "{'k':1,'a':-1,'b':-1,'c':1500,'d':'\\u00ff\\u00ff\\u009c','e':{'zip':7,'City':'Oslo'},'f':[3,1,3],'g':{'10':'Y','9':'X'},'h':[0.5,2],'i':{'x':4,'y':'z'},'j':[1,2],'life':{'int':60}}";
        String now = "2030-01-01T00:00:00Z";
        table.run(
                        table.file("a", container("null", fields, List.of(record))),
                        "--now",
                        now,
                        "--mapping",
                        "a = a, a = writetime(*), life = ttl(j), * = *")
                .expect(0);

        assertThat(
                        table.export(
                                        "a, b, c, d, e, f, g, h, i, j, writetime(b), ttl(j)",
                                        "csv",
                                        Instant.parse(now))
                                .lines()
                                .skip(1))
                .containsExactly(
                        "1969-12-31T23:59:59.999Z,1969-12-31,00:00:01.500000000,-1.00,\"{city:"
                                + " 'Oslo', floor: null, zip: 7}\",\"{1, 3}\",\"{9: 'X', 10:"
                                + " 'Y'}\",\"[0.5, 2.0]\",\"(4, 'z')\",\"[1, 2]\",-1,60");
    }

    @Test
    void keepsRejectsAsAContainer() throws IOException {
        Loads narrow = new Loads(scratch, Loads.KV);
        byte[] file =
                container(
                        "deflate",
                        KV_FIELDS,
                        List.of(
                                "{'k':1,'v':null}",
                                "{'k':5000000000,'v':{'string':'far'}}",
                                "{'k':3,'v':null}"));
        assertThat(narrow.run(narrow.file("a.avro", file), "--max-errors", 1).expect(3).err())
                .contains("record 2: column k", "5000000000");
        assertThat(narrow.select("k")).containsExactlyInAnyOrder("1", "3");

        Loads wide = new Loads(scratch, Loads.KV.replace("int", "bigint"));
        wide.run(Loads.filesIn(narrow.out, "rejects").get(0)).expect(0);
        assertThat(wide.select("*")).containsExactly("5000000000,far");
    }
}

package io.sstkit.ingest.kafka.record;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.sstkit.core.bytes.ByteWriter;
import io.sstkit.core.cqltype.Spelling;
import io.sstkit.core.cqltype.TextOptions;
import io.sstkit.core.row.Cell;
import io.sstkit.core.row.Clustering;
import io.sstkit.core.row.Row;
import io.sstkit.core.row.RowCursor;
import io.sstkit.core.schema.SchemaParser;
import io.sstkit.core.schema.TableSchema;
import io.sstkit.core.token.PartitionKey;
import io.sstkit.core.token.TokenRange;
import io.sstkit.ingest.avro.AvroSource;
import io.sstkit.ingest.csv.Dialect;
import io.sstkit.ingest.kafka.registry.SchemaRegistry;
import io.sstkit.ingest.mapping.ConnectorMapping;
import io.sstkit.ingest.mapping.Mapping;
import io.sstkit.ingest.mapping.Nulls;
import io.sstkit.storage.MemoryDisk;
import io.sstkit.writer.mutation.WriteClock;
import io.sstkit.writer.publish.WriteOptions;
import io.sstkit.writer.sort.MutationBatch;
import io.sstkit.writer.sort.Sorter;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.avro.generic.GenericDatumWriter;
import org.apache.avro.io.DecoderFactory;
import org.apache.avro.io.EncoderFactory;
import org.apache.kafka.common.header.Header;

/** Decodes single messages, and shows what they become. */
final class Messages {
    static final long WRITE_TIME = 1_700_000_001_000_000L;
    static final long NOW = 1_800_000_000;

    Formats.Key keyFormat = Formats.Key.AUTO;
    Formats.Value valueFormat = Formats.Value.JSON;
    List<Schema> keySchemas = List.of();
    List<Schema> valueSchemas = List.of();
    Schema readerSchema;
    SchemaRegistry registry;
    ProtobufTypes protobuf = ProtobufTypes.NONE;
    String mapping;
    boolean ignoreExtraFields;
    boolean wholeOldRows;

    /** The value of the one record before each message, which has the same key; null for none. */
    String earlier;

    int partition;
    Map<String, String> fieldTypes = Map.of();
    Set<String> immutableFields = Set.of();
    Set<String> optionalFields = Set.of();
    Nulls nulls = Nulls.BY_FORMAT;
    String unavailableValue = SourceFacts.UNAVAILABLE_VALUE;

    /** Whether all messages go through the first one's decoder. */
    boolean keepDecoder;

    private RecordDecoder decoder;
    private TableSchema schema;
    private String cql = "CREATE TABLE t (k int, c int, v text, PRIMARY KEY (k, c))";

    void table(String columns) {
        cql = "CREATE TABLE t (" + columns + ")";
    }

    void table(String type, String columns) {
        cql = "CREATE TYPE " + type + "; CREATE TABLE t (" + columns + ")";
    }

    /** Text with single quotes for double ones. */
    static byte[] bytes(String text) {
        return text == null ? null : text.replace('\'', '"').getBytes(UTF_8);
    }

    static Schema avro(String fields) {
        return AvroSource.parseSchema(
                ("{'type':'record','name':'R','fields':[" + fields + "]}").replace('\'', '"'));
    }

    /** Avro's own encoding of a datum that is given in its JSON encoding. */
    static byte[] encode(Schema schema, String json) {
        try {
            Object datum =
                    new GenericDatumReader<>(schema)
                            .read(
                                    null,
                                    DecoderFactory.get()
                                            .jsonDecoder(schema, json.replace('\'', '"')));
            ByteArrayOutputStream out = new ByteArrayOutputStream();
            new GenericDatumWriter<>(schema)
                    .write(datum, EncoderFactory.get().directBinaryEncoder(out, null));
            return out.toByteArray();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    String decode(String key, String value, Header... headers) {
        return decodeBytes(bytes(key), bytes(value), headers);
    }

    /** As in {@code 1/2 v=a}, {@code 1/2 v=null} or {@code 1 deleted}. Unusual times are shown. */
    String decodeBytes(byte[] key, byte[] value, Header... headers) {
        boolean fresh = decoder == null || !keepDecoder;
        schema = fresh ? SchemaParser.parse(cql) : schema;
        Mapping given = mapping == null ? Mapping.BY_NAME : ConnectorMapping.parse(mapping);
        Formats formats =
                new Formats(
                        keyFormat,
                        valueFormat,
                        keySchemas,
                        valueSchemas,
                        Optional.ofNullable(readerSchema),
                        Dialect.RFC_4180,
                        SchemaParser.declaredColumns("t", cql, null, null),
                        TextOptions.DEFAULT,
                        nulls,
                        OptionalLong.empty(),
                        new SourceFacts(
                                unavailableValue,
                                fieldTypes,
                                null,
                                immutableFields,
                                Set.of(),
                                optionalFields,
                                wholeOldRows),
                        protobuf);
        ByteWriter both = new ByteWriter();
        both.writeInt(-1);
        Stream.of(key, value).filter(Objects::nonNull).forEach(both::write);
        Message message = new Message();
        int valueStart = Integer.BYTES + (key == null ? 0 : key.length);
        message.key().set(both.array(), Integer.BYTES, key == null ? Message.ABSENT : key.length);
        message.value()
                .set(both.array(), valueStart, value == null ? Message.ABSENT : value.length);
        message.setHeaders(headers);
        message.setOffset(1);
        message.setFacts(new PartitionFacts());
        message.setLog(
                new Message.Log() {
                    @Override
                    public long read(int unused, long from, long to, Consumer<Message> each) {
                        if (earlier != null && from <= 0) {
                            Message first = new Message();
                            first.key().set(key, 0, key.length);
                            first.value().set(bytes(earlier), 0, bytes(earlier).length);
                            each.accept(first);
                        }
                        if (from <= 1 && to > 1) {
                            each.accept(message);
                        }
                        return 2;
                    }

                    @Override
                    public void reportSnapshot(int unused, long offset) {
                        throw new AssertionError("a new snapshot");
                    }

                    @Override
                    public long takeMemory() {
                        return 1 << 20;
                    }
                });
        try (Sorter sorter =
                new Sorter(
                        WriteOptions.defaults()
                                .withMemory(1 << 20)
                                .toSort(schema, new WriteClock(1, NOW)),
                        MemoryDisk::newFolder)) {
            MutationBatch batch = sorter.newBatch();
            decoder =
                    fresh
                            ? new Decoders(
                                            List.of(schema),
                                            List.of(
                                                    ignoreExtraFields
                                                            ? given.ignoringExtraFields()
                                                            : given),
                                            formats,
                                            Optional.ofNullable(registry))
                                    .get()
                            : decoder;
            decoder.decode(message, partition, WRITE_TIME, NOW, batch);
            sorter.append(batch);
            try (RowCursor rows = sorter.open(TokenRange.ALL)) {
                List<String> partitions = new ArrayList<>();
                while (rows.nextPartition()) {
                    partitions.add(show(schema, rows));
                }
                return partitions.isEmpty()
                        ? "nothing"
                        : partitions.stream().sorted().collect(Collectors.joining("; "));
            }
        }
    }

    private static String show(TableSchema schema, RowCursor rows) {
        PartitionKey key = rows.partition().key();
        StringBuilder text =
                new StringBuilder(
                        schema.partitionKeyType()
                                .format(Spelling.TEXT, key.bytes(), 0, key.length()));
        if (!rows.nextRow()) {
            return text + (rows.partition().deletion().exists() ? " deleted" : "");
        }
        Row row = rows.row();
        Clustering place = row.clustering();
        for (int i = 0; i < place.size(); i++) {
            text.append('/')
                    .append(
                            schema.clustering()
                                    .get(i)
                                    .type()
                                    .format(
                                            Spelling.TEXT,
                                            place.bytes(),
                                            place.offset(i),
                                            place.length(i)));
        }
        for (int i = 0; i < row.cellCount(); i++) {
            Cell cell = row.cell(i);
            text.append(' ').append(cell.column().name()).append('=');
            text.append(
                    cell.isTombstone()
                            ? "null"
                            : cell.column().isComplex()
                                    ? "element"
                                    : cell.column()
                                            .type()
                                            .format(
                                                    Spelling.TEXT,
                                                    cell.bytes(),
                                                    cell.valueOffset(),
                                                    cell.valueLength()));
            text.append(cell.timestamp() == WRITE_TIME ? "" : "@" + cell.timestamp());
            text.append(cell.isExpiring() ? " until " + cell.localTime() : "");
        }
        return text + (row.isMarker() || row.deletion().exists() ? " deleted" : "");
    }
}

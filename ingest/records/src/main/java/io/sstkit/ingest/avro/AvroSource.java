package io.sstkit.ingest.avro;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.sstkit.core.bytes.ByteWriter;
import io.sstkit.core.bytes.Bytes;
import io.sstkit.core.error.MalformedValueException;
import io.sstkit.core.error.SstkitException;
import io.sstkit.ingest.input.BrokenInputException;
import io.sstkit.ingest.input.Chunk;
import io.sstkit.ingest.input.ChunkParser;
import io.sstkit.ingest.input.ChunkSource;
import io.sstkit.ingest.input.DeclaredField;
import io.sstkit.ingest.input.Feed;
import io.sstkit.ingest.input.OpenInput;
import io.sstkit.ingest.input.RejectWriter;
import io.sstkit.ingest.mapping.FieldBinder;
import io.sstkit.ingest.mapping.RecordSink;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.apache.avro.AvroRuntimeException;
import org.apache.avro.NameValidator;
import org.apache.avro.Schema;
import org.apache.avro.io.BinaryData;

/**
 * An Avro object container file. A chunk is a few blocks as they are stored, so that they are
 * decompressed on all cores too.
 *
 * <pre>
 * file    "Obj" 1, a map of bytes with avro.schema and avro.codec, a 16-byte marker, blocks
 * block   long count, long size, the records as the codec stores them, the marker
 * </pre>
 */
public final class AvroSource implements ChunkSource {
    private static final byte[] MAGIC = {'O', 'b', 'j', 1};
    private static final int MARKER_SIZE = 16;
    private static final int MAX_HEADER_SIZE = 4 << 20;
    private static final int MAX_BLOCK_HEADER_SIZE = 20;

    private final Feed feed;
    private final AvroInput in = new AvroInput();
    private final Map<String, String> metadata = new HashMap<>();
    private final byte[] marker;
    private final BlockCodec codec;
    private final Schema schema;
    private final AvroPlan plan;
    private long recordsRead;

    /** Reads the header, and compiles the plan for its schema. */
    public AvroSource(Feed feed, FieldBinder binder) {
        this.feed = feed;
        try {
            marker = readHeader();
            codec = BlockCodec.named(metadata.getOrDefault("avro.codec", "null"));
            schema = parseSchema(metadata.getOrDefault("avro.schema", ""));
            plan = AvroPlan.ofRecord(schema, binder);
            if (!schema.isUnion()) {
                binder.checkComplete(plan.bindings());
            }
        } catch (MalformedValueException e) {
            throw new SstkitException(feed.name() + ", in its Avro header: " + e.getMessage(), e);
        }
    }

    public static boolean recognizes(OpenInput content) {
        return content.startsWith(MAGIC);
    }

    /**
     * Reads a writer's schema as leniently as Avro's own readers do, or throws a {@link
     * MalformedValueException}.
     */
    public static Schema parseSchema(String json) {
        return parseSchema(json, List.of());
    }

    /** The same for one that uses the named types of others, each given after those it needs. */
    public static Schema parseSchema(String json, List<String> references) {
        try {
            Schema.Parser parser =
                    new Schema.Parser(NameValidator.NO_VALIDATION).setValidateDefaults(false);
            references.forEach(parser::parse);
            return parser.parse(json);
        } catch (AvroRuntimeException | IllegalArgumentException | NullPointerException e) {
            throw new MalformedValueException("invalid Avro schema: " + e.getMessage(), e);
        }
    }

    private byte[] readHeader() {
        byte[] head = feed.peek(MAX_HEADER_SIZE);
        in.wrap(head, 0, head.length);
        if (!Bytes.equal(head, 0, Math.min(head.length, MAGIC.length), MAGIC, 0, MAGIC.length)) {
            throw new MalformedValueException("it does not start as a container file does.");
        }
        in.take(MAGIC.length);
        for (long count = in.readItemCount(); count > 0; count = in.readItemCount()) {
            for (long i = 0; i < count; i++) {
                metadata.put(in.readString(), in.readString());
            }
        }
        byte[] found = Bytes.copy(head, in.take(MARKER_SIZE), MARKER_SIZE);
        feed.skip(in.position());
        return found;
    }

    @Override
    public boolean next(Chunk chunk) {
        ByteWriter blocks = chunk.content();
        int wanted = codec == BlockCodec.NULL ? chunk.targetSize() / 2 : chunk.targetSize() / 4;
        long first = recordsRead;
        try {
            for (byte[] head = feed.peek(MAX_BLOCK_HEADER_SIZE);
                    head.length > 0 && blocks.size() < wanted;
                    head = feed.peek(MAX_BLOCK_HEADER_SIZE)) {
                readBlock(head, chunk);
            }
        } catch (MalformedValueException e) {
            throw new SstkitException(
                    feed.name() + ", record " + (recordsRead + 1) + ": " + e.getMessage() + ".", e);
        }
        chunk.setMaxRecords(recordsRead - first);
        return blocks.size() > 0;
    }

    private void readBlock(byte[] head, Chunk chunk) {
        // No block starts with the magic bytes, which would be a negative count.
        if (Bytes.equal(head, 0, Math.min(head.length, MAGIC.length), MAGIC, 0, MAGIC.length)) {
            throw new MalformedValueException(
                    "another Avro file starts here, as where files were joined. Give the files themselves, or their folder");
        }
        long count = in.wrap(head, 0, head.length).readLong();
        long size = in.readLong();
        if (count < 0 || count > Integer.MAX_VALUE || size < 0 || size > chunk.maxRecordSize()) {
            throw new MalformedValueException(
                    "the block is damaged, or larger than " + chunk.sizeLimit());
        }
        ByteWriter blocks = chunk.content();
        if (!feed.read(blocks, in.position() + (int) size + MARKER_SIZE)) {
            throw new MalformedValueException(
                    "the file ends inside a block. It is truncated, or still being written");
        }
        blocks.setSize(blocks.size() - MARKER_SIZE);
        if (!Bytes.equal(blocks.array(), blocks.size(), MARKER_SIZE, marker, 0, MARKER_SIZE)) {
            throw new MalformedValueException(
                    "the block is damaged: it does not end in the file's marker");
        }
        recordsRead += count;
    }

    @Override
    public ChunkParser newParser() {
        return new Parser();
    }

    @Override
    public List<DeclaredField> declaredFields() {
        return AvroFields.of(schema);
    }

    @Override
    public String unit() {
        return "record";
    }

    @Override
    public long firstPlace() {
        return 1;
    }

    @Override
    public void reportDroppedFields(Consumer<String> listener) {
        for (Schema.Field field : schema.isUnion() ? List.<Schema.Field>of() : schema.getFields()) {
            if (plan.bindings().get(field.pos()).isDropped()) {
                listener.accept(field.name());
            }
        }
    }

    /** A container of the same schema, without compression. */
    @Override
    public RejectWriter startRejects(ByteWriter out) {
        out.write(MAGIC);
        writeLong(1, out);
        writeBytes("avro.schema".getBytes(UTF_8), out);
        writeBytes(schema.toString().getBytes(UTF_8), out);
        writeLong(0, out);
        out.write(marker);
        return this::writeReject;
    }

    private void writeReject(byte[] record, ByteWriter out) {
        writeLong(1, out);
        writeBytes(record, out);
        out.write(marker);
    }

    private static void writeBytes(byte[] bytes, ByteWriter out) {
        writeLong(bytes.length, out);
        out.write(bytes);
    }

    private static void writeLong(long value, ByteWriter out) {
        out.setSize(
                out.size()
                        + BinaryData.encodeLong(
                                value, out.reserve(MAX_BLOCK_HEADER_SIZE), out.size()));
    }

    private final class Parser implements ChunkParser {
        private final AvroInput blocks = new AvroInput();
        private final AvroInput records = new AvroInput();
        private final ByteWriter content = new ByteWriter();

        @Override
        public long parse(Chunk chunk, RecordSink sink) {
            blocks.wrap(chunk.content().array(), 0, chunk.content().size());
            long place = 0;
            try {
                while (blocks.remaining() > 0) {
                    long end = place + blocks.readLong();
                    openBlock(chunk);
                    for (; place < end; place++) {
                        parseRecord(place, sink);
                    }
                    if (records.remaining() > 0) {
                        throw new MalformedValueException(
                                "the block is damaged: it holds more than its records");
                    }
                }
            } catch (MalformedValueException e) {
                throw new BrokenInputException(place, e.getMessage());
            }
            return place;
        }

        private void openBlock(Chunk chunk) {
            int size = (int) blocks.readLong();
            content.clear();
            if (!codec.decompress(
                    blocks.array(), blocks.take(size), size, chunk.maxRecordSize(), content)) {
                throw new MalformedValueException(
                        "the block is damaged, or holds more than " + chunk.sizeLimit());
            }
            records.wrap(content.array(), 0, content.size());
        }

        private void parseRecord(long place, RecordSink sink) {
            int start = records.position();
            try {
                plan.decode(records, sink.start());
                sink.accept();
            } catch (MalformedValueException e) {
                records.seek(start);
                records.skip(schema);
                sink.reject(
                        place, e.getMessage(), records.array(), start, records.position() - start);
            }
        }
    }
}

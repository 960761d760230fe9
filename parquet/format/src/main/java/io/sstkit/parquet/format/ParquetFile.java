package io.sstkit.parquet.format;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.sstkit.core.bytes.Bytes;
import io.sstkit.core.display.Human;
import io.sstkit.core.error.CorruptFileException;
import io.sstkit.core.error.MalformedValueException;
import io.sstkit.core.error.SstkitException;
import io.sstkit.storage.ReadableFile;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.List;
import java.util.Objects;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.KeyValue;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.Util;
import org.jspecify.annotations.Nullable;

/** A file whose footer has been read and checked. Safe for use by many threads. */
public final class ParquetFile {
    static final String MAGIC = "PAR1";
    private static final String ENCRYPTED_MAGIC = "PARE";
    private static final int TAIL_SIZE = 8;

    /** Some writers put bytes before the footer that it does not describe. */
    private static final int MAX_UNDESCRIBED = 64 << 10;

    private static final long MAX_CHUNK_SIZE = 1L << 42;

    /** A parsed footer takes about ten times its bytes. */
    private static final long MAX_FOOTER_SIZE =
            Math.min(1 << 30, Runtime.getRuntime().maxMemory() / 16);

    final ParquetSchema schema;
    private final ReadableFile file;
    private final FileMetaData footer;
    private final List<RowGroup> groups;
    private final long rows;

    /** Where the footer starts. */
    final long dataEnd;

    /**
     * Reads the footer. The caller closes the file, after the last use of this object.
     *
     * @throws SstkitException if the file is cut short, damaged or encrypted
     */
    public ParquetFile(ReadableFile file) {
        this.file = file;
        int length = footerLength();
        dataEnd = file.size() - TAIL_SIZE - length;
        footer = parse(bytesAt(dataEnd, length));
        if (footer.isSetEncryption_algorithm()) {
            throw encrypted();
        }
        try {
            schema = new ParquetSchema(footer.schema);
        } catch (MalformedValueException e) {
            throw damaged(e.getMessage(), e);
        } catch (RuntimeException e) {
            throw damaged("its schema has a type that cannot be", e);
        }
        groups = footer.row_groups.stream().filter(group -> group.num_rows != 0).toList();
        refuseJoinedFiles();
        groups.forEach(this::check);
        rows = groups.stream().mapToLong(RowGroup::getNum_rows).sum();
        // Some writers leave the total at 0.
        if (footer.num_rows != 0 && footer.num_rows != rows) {
            throw damaged("its row groups do not add up to its number of rows", null);
        }
    }

    private int footerLength() {
        long size = file.size();
        String head = magicAt(0);
        String tail = size < MAGIC.length() + TAIL_SIZE ? "" : magicAt(size - MAGIC.length());
        if (tail.equals(ENCRYPTED_MAGIC) || head.equals(ENCRYPTED_MAGIC)) {
            throw encrypted();
        }
        if (!MAGIC.startsWith(head)) {
            throw damaged("it does not start as a Parquet file does", null);
        }
        if (!tail.equals(MAGIC)) {
            throw new SstkitException(
                    file.location()
                            + " does not end in a Parquet footer. It is truncated, or still being"
                            + " written.");
        }
        int length = Integer.reverseBytes(Bytes.getInt(bytesAt(size - TAIL_SIZE, 4), 0));
        String claim = "its footer claims " + Integer.toUnsignedString(length) + " bytes";
        if (length <= 0 || length > size - TAIL_SIZE - MAGIC.length()) {
            throw damaged(claim + ", and the file has " + size, null);
        }
        if (length > MAX_FOOTER_SIZE) {
            throw tooLarge(claim, MAX_FOOTER_SIZE);
        }
        return length;
    }

    private String magicAt(long position) {
        return new String(
                bytesAt(position, (int) Math.min(MAGIC.length(), file.size())), ISO_8859_1);
    }

    private FileMetaData parse(byte[] bytes) {
        try {
            // Given the length, the parser refuses any list or string that claims to be longer.
            return Util.readFileMetaData(new ByteArrayInputStream(bytes), bytes.length);
        } catch (IOException | RuntimeException | StackOverflowError e) {
            throw damaged("its footer cannot be parsed", e);
        }
    }

    /**
     * After {@code cat a b}, the footer is b's and its offsets lead into a. All that it describes
     * then ends too early by the size of a, and there one file's end meets the other's start.
     */
    private void refuseJoinedFiles() {
        long end = MAGIC.length();
        for (RowGroup group : footer.row_groups) {
            for (ColumnChunk chunk : group.columns) {
                end = Math.max(end, endOf(chunk));
            }
        }
        long seamEnd = dataEnd - end + MAGIC.length();
        int length = (int) Math.max(0, Math.min(seamEnd, MAX_UNDESCRIBED));
        if (length >= TAIL_SIZE
                && new String(bytesAt(seamEnd - length, length), ISO_8859_1)
                        .contains(MAGIC + MAGIC)) {
            throw refused(
                    "it is several Parquet files joined end to end",
                    "Give the files themselves, or their folder.");
        }
    }

    private static long endOf(ColumnChunk chunk) {
        ColumnMetaData data = chunk.meta_data;
        long indexes =
                Math.max(
                        chunk.column_index_offset + chunk.column_index_length,
                        chunk.offset_index_offset + chunk.offset_index_length);
        return data == null
                ? indexes
                : Math.max(
                        indexes,
                        Math.max(
                                startOf(data) + data.total_compressed_size,
                                data.bloom_filter_offset + data.bloom_filter_length));
    }

    private void check(RowGroup group) {
        if (group.num_rows < 0 || group.columns.size() != schema.columns.size()) {
            throw damaged("a row group does not match the schema", null);
        }
        for (ParquetColumn column : schema.columns) {
            ColumnChunk chunk = group.columns.get(column.index());
            if (chunk.isSetFile_path() && !chunk.file_path.isEmpty()) {
                throw new SstkitException(
                        file.location() + " only lists other Parquet files. Give those instead.");
            }
            ColumnMetaData data = chunk.meta_data;
            if (data == null
                    || data.type != column.element().type
                    || data.num_values < group.num_rows
                    || startOf(data) < MAGIC.length()
                    || data.total_uncompressed_size < 0
                    || data.total_uncompressed_size > MAX_CHUNK_SIZE
                    || data.total_compressed_size < 0
                    || data.total_compressed_size > dataEnd - startOf(data)) {
                throw damaged(
                        "its footer gives the column '"
                                + column.path()
                                + "' a type, size or place that cannot be",
                        null);
            }
        }
    }

    /** Writers differ in how they say that there is no dictionary. */
    static long startOf(ColumnMetaData chunk) {
        return chunk.dictionary_page_offset > 0
                ? Math.min(chunk.dictionary_page_offset, chunk.data_page_offset)
                : chunk.data_page_offset;
    }

    /** Those of a record. */
    public List<ParquetField> fields() {
        return schema.fields;
    }

    /** How many there are that have rows. */
    public int rowGroups() {
        return groups.size();
    }

    public long rows() {
        return rows;
    }

    public long rowsIn(int group) {
        return groups.get(group).num_rows;
    }

    ColumnMetaData chunk(int group, ParquetColumn column) {
        return groups.get(group).columns.get(column.index()).meta_data;
    }

    /** The writer's name and version, or nothing. */
    public String createdBy() {
        return Objects.toString(footer.created_by, "");
    }

    /** What the writer has noted about the whole file. */
    List<KeyValue> properties() {
        return Objects.requireNonNullElse(footer.key_value_metadata, List.of());
    }

    /** Null if the key is absent. */
    static @Nullable String valueOf(String key, @Nullable List<KeyValue> properties) {
        for (KeyValue each : Objects.requireNonNullElse(properties, List.<KeyValue>of())) {
            if (each.key.equals(key)) {
                return Objects.toString(each.value, "");
            }
        }
        return null;
    }

    byte[] bytesAt(long position, int length) {
        byte[] bytes = new byte[length];
        read(position, bytes, length);
        return bytes;
    }

    void read(long position, byte[] target, int length) {
        try {
            file.read(position, target, 0, length);
        } catch (CorruptFileException e) {
            throw damaged(e.problem(), e);
        }
    }

    SstkitException damaged(@Nullable String problem, @Nullable Throwable cause) {
        return new SstkitException(
                file.location() + " is damaged: " + problem + ".\nFetch or export it again.",
                cause);
    }

    SstkitException damaged(
            ParquetColumn column, long position, String problem, @Nullable Throwable cause) {
        return damaged(
                "in the column '" + column.path() + "', near byte " + position + ", " + problem,
                cause);
    }

    SstkitException inconsistent(ParquetColumn column, long position) {
        return damaged(column, position, "the values do not make up the rows of their group", null);
    }

    SstkitException tooLarge(String claim, long limit) {
        return refused(
                claim + ", and the limit with this heap is " + Human.bytes(limit),
                "If it is not damaged, give Java more memory, as with JAVA_OPTS=-Xmx8g.");
    }

    SstkitException refused(String finding, String wayOn) {
        return new SstkitException(file.location() + " cannot be read: " + finding + ".\n" + wayOn);
    }

    private SstkitException encrypted() {
        return refused(
                "it is an encrypted Parquet file",
                "Write a plain copy with a program that has its keys.");
    }
}

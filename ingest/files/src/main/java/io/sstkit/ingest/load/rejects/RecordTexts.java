package io.sstkit.ingest.load.rejects;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.sstkit.core.bytes.ByteWriter;
import io.sstkit.core.cqltype.TextOptions;
import io.sstkit.core.cqltype.Types;
import io.sstkit.core.cqltype.ValueSink;
import io.sstkit.core.error.MalformedValueException;
import io.sstkit.ingest.avro.AvroTexts;
import io.sstkit.parquet.format.FieldReader;
import io.sstkit.parquet.format.ParquetFile;
import io.sstkit.storage.MemoryFile;
import java.util.ArrayList;
import java.util.List;

/**
 * The records of a small file as texts, so that a mended record can be compared with its original.
 */
final class RecordTexts {
    private RecordTexts() {}

    static List<String> of(byte[] file) {
        String whole = new String(file, ISO_8859_1);
        if (whole.startsWith("Obj\1")) {
            return AvroTexts.of(file);
        }
        return whole.startsWith("PAR1") && whole.endsWith("PAR1")
                ? rowsOf(new ParquetFile(new MemoryFile("the rejects", file)))
                : whole.lines().filter(line -> !line.isBlank()).toList();
    }

    private static List<String> rowsOf(ParquetFile file) {
        List<FieldReader> fields =
                file.fields().stream().map(field -> new FieldReader(file, field, false)).toList();
        List<String> rows = new ArrayList<>();
        ValueSink sink = ValueSink.forRecords();
        for (int group = 0; group < file.rowGroups(); group++) {
            for (FieldReader field : fields) {
                field.open(group);
            }
            for (long row = 0; row < file.rowsIn(group); row++) {
                ByteWriter text = new ByteWriter();
                for (FieldReader field : fields) {
                    try {
                        field.next(sink.open(Types.TEXT, TextOptions.DEFAULT, text), text);
                    } catch (MalformedValueException whyItWasRejected) {
                        text.writeByte('?');
                    }
                    text.writeByte(',');
                }
                rows.add(new String(text.array(), 0, text.size(), ISO_8859_1));
            }
        }
        return rows;
    }
}

package io.sstkit.ingest.avro;

import io.sstkit.core.error.MalformedValueException;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.avro.AvroRuntimeException;
import org.apache.avro.file.DataFileStream;
import org.apache.avro.generic.GenericDatumReader;

/** Spells out the records of a small container file, whatever they hold. */
public final class AvroTexts {
    private AvroTexts() {}

    public static List<String> of(byte[] container) {
        try (DataFileStream<Object> records =
                new DataFileStream<>(
                        new ByteArrayInputStream(container), new GenericDatumReader<>())) {
            List<String> texts = new ArrayList<>();
            records.forEach(record -> texts.add(String.valueOf(record)));
            return texts;
        } catch (IOException | AvroRuntimeException e) {
            throw new MalformedValueException("invalid Avro: " + e.getMessage(), e);
        }
    }
}

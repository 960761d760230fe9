package io.sstkit.ingest.load;

import io.sstkit.core.error.SstkitException;
import io.sstkit.ingest.avro.AvroSource;
import io.sstkit.ingest.csv.CsvOptions;
import io.sstkit.ingest.csv.CsvSource;
import io.sstkit.ingest.input.ChunkSource;
import io.sstkit.ingest.input.Feed;
import io.sstkit.ingest.input.Input;
import io.sstkit.ingest.input.OpenInput;
import io.sstkit.ingest.json.JsonSource;
import io.sstkit.ingest.mapping.FieldBinder;
import io.sstkit.ingest.parquet.ParquetInputs;
import io.sstkit.ingest.parquet.ParquetSource;
import io.sstkit.ingest.pgdump.PgDump;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Chooses the format that an input is read in. */
final class Sources {

    private Sources() {}

    /** An input in its format, and the line or record that its first chunk starts with. */
    record Opened(ChunkSource source, long firstPlace) {}

    static Opened open(Input input, OpenInput content, LoadOptions options, FieldBinder binder) {
        Reading reading = options.reading;
        Format format = reading.format();
        Format named = formatOf(input.fileName());
        boolean isParquet = ParquetInputs.recognizes(input, content);
        if (isParquet && format != null && format != Format.PARQUET) {
            throw new SstkitException(
                    input.name()
                            + " is a Parquet file.\nLeave out --format, or give --format parquet.");
        }
        if (isParquet || format == Format.PARQUET) {
            ChunkSource source =
                    ParquetSource.open(
                            input,
                            content,
                            binder,
                            reading.csv().dialect().nullStrings(),
                            options.output.threads(),
                            options.progress::read);
            return new Opened(source, source.firstPlace());
        }
        if (format == Format.AVRO
                || (format == null && (named == Format.AVRO || AvroSource.recognizes(content)))) {
            ChunkSource source = new AvroSource(content.bytes(), binder);
            return new Opened(source, source.firstPlace());
        }
        ForeignFormat.refuse(input, content);
        Feed feed = content.text(reading.encoding());
        feed.skipLines(reading.skipLines());
        if (format == null && PgDump.recognizes(feed)) {
            ChunkSource source = PgDump.open(feed, reading.dumpTable(), reading.csv(), binder);
            return new Opened(source, source.firstPlace());
        }
        if (format == null) {
            format = named != null ? named : JsonSource.recognizes(feed) ? Format.JSON : Format.CSV;
        }
        CsvOptions csv = format == Format.TSV ? reading.csv().preferringTabs() : reading.csv();
        ChunkSource source =
                format == Format.JSON
                        ? new JsonSource(feed, binder, reading.skipLines())
                        : new CsvSource(feed, csv, binder, reading.skipLines());
        return new Opened(source, source.firstPlace() + feed.skipTo(input.skipBytes()));
    }

    /** By the last ending that names a format; null if none does. */
    private static @Nullable Format formatOf(String name) {
        String[] parts = name.toLowerCase(Locale.ROOT).split("\\.", -1);
        for (int i = parts.length - 1; i > 0; i--) {
            Format named =
                    switch (parts[i]) {
                        case "csv" -> Format.CSV;
                        case "tsv", "tab" -> Format.TSV;
                        case "json", "jsonl", "ndjson" -> Format.JSON;
                        case "avro" -> Format.AVRO;
                        default -> null;
                    };
            if (named != null) {
                return named;
            }
        }
        return null;
    }
}

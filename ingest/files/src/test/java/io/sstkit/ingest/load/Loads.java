package io.sstkit.ingest.load;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.sstkit.core.bytes.ByteWriter;
import io.sstkit.core.cqltype.Spelling;
import io.sstkit.core.error.InvalidRequestException;
import io.sstkit.core.error.SstkitException;
import io.sstkit.core.schema.SchemaParser;
import io.sstkit.core.schema.TableSchema;
import io.sstkit.ingest.FieldOptions;
import io.sstkit.inspector.query.engine.Query;
import io.sstkit.inspector.query.engine.QueryResults;
import io.sstkit.inspector.query.render.CsvEncoder;
import io.sstkit.inspector.query.render.JsonLinesEncoder;
import io.sstkit.table.SourceOptions;
import io.sstkit.table.TableSource;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** A table in a scratch folder, loaded by a {@link LoadJob} with options in the manual's words. */
final class Loads {
    static final String KV = "CREATE TABLE t (k int PRIMARY KEY, v text)";
    static final String WIDE =
            "CREATE TABLE t (k int, c int, d int, v text, PRIMARY KEY (k, c, d))";

    final Path folder;
    final Path out;
    final Path directory;
    private final TableSchema schema;
    private final Supplier<List<String>> columnOrder;
    private final String table;
    private FieldOptions fields = FieldOptions.DEFAULT;

    Loads(Path parent, String cql) {
        this(parent, cql, null);
    }

    Loads(Path parent, String cql, String name) {
        try {
            folder = Files.createTempDirectory(parent, "load");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        TableSchema parsed = SchemaParser.parse("test", cql, null, name);
        table = parsed.cqlName();
        out = folder.resolve("out");
        directory = out.resolve(parsed.keyspace()).resolve(parsed.name());
        schema = parsed;
        columnOrder = () -> SchemaParser.declaredColumns("test", cql, null, name);
    }

    Path file(String name, String text) {
        return file(name, text.getBytes(UTF_8));
    }

    Path file(String name, byte[] content) {
        try {
            Files.createDirectories(folder.resolve(name).getParent());
            return Files.write(folder.resolve(name), content);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** How a load ended, with the status that the manual gives that, and its error or warnings. */
    record Outcome(int status, String err, Optional<LoadResult> loaded) {
        Outcome expect(int expected) {
            assertThat(status).as("status, after%n%s", err).isEqualTo(expected);
            return this;
        }

        LoadResult result() {
            return loaded.orElseThrow();
        }
    }

    /** Takes options, and paths or one stream to load. */
    Outcome run(Object... args) {
        List<Path> files = new ArrayList<>();
        Optional<InputStream> stream = Optional.empty();
        fields = FieldOptions.DEFAULT;
        InputOptions input = new InputOptions();
        LoadOptions.Builder options = LoadOptions.builder(schema, columnOrder).input(input);
        try {
            for (Iterator<Object> words = List.of(args).iterator(); words.hasNext(); ) {
                Object word = words.next();
                if (word instanceof Path file) {
                    files.add(file);
                } else if (word instanceof InputStream given) {
                    stream = Optional.of(given);
                } else {
                    set(word.toString(), () -> words.next().toString(), input, options);
                }
            }
            LoadJob job = new LoadJob(out, options.build());
            LoadResult result = stream.map(job::run).orElseGet(() -> job.runAll(files).get(0));
            return new Outcome(
                    result.hasFindings() ? 3 : 0,
                    String.join("\n", result.warnings()),
                    Optional.of(result));
        } catch (SstkitException e) {
            return new Outcome(
                    e instanceof InvalidRequestException ? 2 : 1,
                    String.valueOf(e.getMessage()),
                    Optional.empty());
        }
    }

    private void set(
            String option, Supplier<String> value, InputOptions input, LoadOptions.Builder job) {
        switch (option) {
            case "--also-into" -> job.table(SchemaParser.parse(value.get()));
            case "--format" -> input.format(value.get());
            case "--encoding" -> input.encoding(Charset.forName(value.get()));
            case "--skip-lines" -> input.skipLines(Long.parseLong(value.get()));
            case "--comment" -> input.comment(value.get());
            case "--trim" -> input.trim(true);
            case "--no-header" -> input.header(false);
            case "--repeated-header" -> input.repeatedHeader(value.get());
            case "--mapping", "-m" -> input.mapping(value.get());
            case "--ignore-extra-fields" -> input.ignoreExtraFields(true);
            case "--delete" -> input.delete(true);
            case "--op-field" -> input.opField(value.get());
            case "--max-errors" -> job.maxErrors(value.get());
            case "--memory" -> job.memory(Long.parseLong(value.get().replace("M", "")) << 20);
            case "--threads" -> job.threads(Integer.parseInt(value.get()));
            case "--now" -> job.clock(Clock.fixed(Instant.parse(value.get()), ZoneOffset.UTC));
            default -> {
                fields =
                        switch (option) {
                            case "--dialect" -> fields.dialect(value.get());
                            case "--delimiter" -> fields.delimiter(value.get());
                            case "--null-string" ->
                                    fields.nullStrings(List.of(value.get().split("\\|")));
                            case "--nulls" -> fields.nulls(value.get());
                            case "--locale" -> fields.locale(Locale.forLanguageTag(value.get()));
                            case "--date-format" -> fields.dateFormat(value.get());
                            case "--epoch-unit" ->
                                    fields.epochUnit(
                                            Map.of("s", TimeUnit.SECONDS).get(value.get()));
                            default -> throw new IllegalArgumentException(option);
                        };
                input.fields(fields);
            }
        }
    }

    /** Loads the text as a file whose name tells nothing of its format. */
    Outcome text(String content, Object... options) {
        return run(Stream.concat(Stream.of(options), Stream.of(file("input", content))).toArray());
    }

    /** Loads the text, which must succeed, and gives all rows. */
    List<String> rowsOf(String content, Object... options) {
        text(content, options).expect(0);
        return select("*");
    }

    /** The rows as CSV, in token order; none of them may hold a line break. */
    List<String> select(String selectors) {
        return export(selectors, "csv").lines().skip(1).toList();
    }

    String export(String selectors, String format) {
        return export(selectors, format, Instant.now());
    }

    /** As csv or json. */
    String export(String selectors, String format, Instant now) {
        ByteWriter text = new ByteWriter();
        try (TableSource source = TableSource.open(directory, SourceOptions.DEFAULT);
                QueryResults rows =
                        Query.prepare(source.table(), "SELECT " + selectors + " FROM " + table, now)
                                .execute()) {
            if (format.equals("json")) {
                rows.export(
                        new JsonLinesEncoder(rows.columns(), Spelling.LOSSLESS_JSON, false),
                        text::write);
            } else {
                CsvEncoder csv = new CsvEncoder(rows.columns(), CsvEncoder.Dialect.RFC4180, false);
                text.write(csv.header());
                rows.export(csv, text::write);
            }
        }
        return new String(text.toByteArray(), UTF_8);
    }

    /** The files under a folder whose names hold the word. */
    static List<Path> filesIn(Path root, String word) {
        try (Stream<Path> files = Files.walk(root)) {
            return files.filter(
                            file ->
                                    Files.isRegularFile(file)
                                            && file.getFileName().toString().contains(word))
                    .sorted()
                    .toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}

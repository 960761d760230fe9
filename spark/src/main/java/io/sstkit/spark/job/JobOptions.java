package io.sstkit.spark.job;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import io.sstkit.core.cql.Suggestions;
import io.sstkit.core.error.InvalidRequestException;
import io.sstkit.core.schema.SchemaParser;
import io.sstkit.core.schema.TableSchema;
import io.sstkit.format.version.Version;
import io.sstkit.spark.storage.FileSystems;
import io.sstkit.storage.Folder;
import io.sstkit.table.CopyLocation;
import io.sstkit.table.SourceOptions;
import io.sstkit.table.catalog.Catalog;
import java.io.IOException;
import java.time.Clock;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeParseException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.spark.network.util.JavaUtils;
import org.apache.spark.sql.SparkSession;
import org.jspecify.annotations.Nullable;

/**
 * The options of one job. Case, dashes and underscores in a name do not matter, so the command
 * line's spellings serve too. A name with a dot is a Hadoop setting; any other must be known.
 */
public final class JobOptions {
    /** The options that define a table. */
    public static final List<String> OF_SCHEMA = List.of("schema", "cql", "keyspace", "table");

    /** The options that choose a stored table, and say how to open it. */
    public static final List<String> OF_SOURCE =
            names(OF_SCHEMA, "acceptMissing", "snapshot", "backup");

    private final Map<String, String> values = new HashMap<>();
    private final FileSystems fileSystems;

    public JobOptions(SparkSession spark, Map<String, String> given, List<String> known) {
        Configuration hadoop = spark.sessionState().newHadoopConf();
        List<String> foldedKnown = known.stream().map(JobOptions::fold).toList();
        given.forEach(
                (name, value) -> {
                    if (name.contains(".")) {
                        hadoop.set(name, value);
                    } else if (foldedKnown.contains(fold(name))) {
                        values.put(fold(name), value);
                    } else {
                        throw unknown(name, known);
                    }
                });
        fileSystems = new FileSystems(hadoop);
    }

    /** A job's own options, followed by those that it shares with other jobs. */
    public static List<String> names(List<String> shared, String... own) {
        return Stream.concat(Stream.of(own), shared.stream()).toList();
    }

    private static InvalidRequestException unknown(String name, List<String> known) {
        return new InvalidRequestException(
                switch (name) {
                    case "__partition_columns", "__clustering_columns" ->
                            "The table's primary key decides where rows go.\n"
                                    + "Leave out partitionBy and clusterBy.";
                    default ->
                            "There is no option "
                                    + name
                                    + " here."
                                    + Suggestions.didYouMean(name, known)
                                    + "\nThe options are "
                                    + String.join(", ", known)
                                    + ".";
                });
    }

    private static String fold(String name) {
        return name.replace("-", "").replace("_", "").toLowerCase(Locale.ROOT);
    }

    public FileSystems fileSystems() {
        return fileSystems;
    }

    public Optional<String> text(String name) {
        return Optional.ofNullable(values.get(fold(name)));
    }

    /** The folder that {@code load} or {@code save} was given. */
    public Folder folder() {
        return fileSystems.resolve(
                text("path")
                        .orElseThrow(
                                () ->
                                        new InvalidRequestException(
                                                "No path was given.\nPass one to load or save.")));
    }

    /** From the file that {@code schema} names, or the text of {@code cql}. */
    public Optional<TableSchema> schema() {
        return script().map(
                        given ->
                                SchemaParser.parse(
                                        given.origin(),
                                        given.cql(),
                                        text("keyspace").orElse(null),
                                        text("table").orElse(null)));
    }

    /** The tables under the path or, as Spark passes several, under a JSON list of them. */
    public Catalog catalog() {
        List<Folder> folders = new ArrayList<>();
        if (text("paths").isPresent()) {
            try (JsonParser list = new JsonFactory().createParser(text("paths").get())) {
                list.nextToken();
                for (String path = list.nextTextValue();
                        path != null;
                        path = list.nextTextValue()) {
                    folders.add(fileSystems.resolve(path));
                }
            } catch (IOException e) {
                throw new InvalidRequestException(
                        "The option paths is no JSON list.\nPass the paths to load.", e);
            }
        }
        if (folders.isEmpty() || text("path").isPresent()) {
            folders.add(folder());
        }
        return Catalog.of(folders.stream().map(CopyLocation::of).toList(), source());
    }

    /** How to open the table that the job reads. */
    SourceOptions source() {
        SourceOptions source =
                new SourceOptions(
                        null,
                        script().orElse(null),
                        text("table").orElse(null),
                        flag("acceptMissing"),
                        text("snapshot").orElse(null),
                        text("backup").orElse(null),
                        instant("asOf").orElse(null));
        if (text("keyspace").isEmpty()) {
            return source;
        }
        String prefix = text("keyspace").get() + ".";
        String table =
                text("table").map(name -> name.contains(".") ? name : prefix + name).orElse(null);
        return source.withSchema(schema().orElse(null)).withTable(table);
    }

    private Optional<SourceOptions.Script> script() {
        Optional<String> file = text("schema");
        if (file.isPresent() && text("cql").isPresent()) {
            throw new InvalidRequestException(
                    "The options schema and cql both define the table.\nGive only one.");
        }
        return file.map(fileSystems::readText)
                .or(() -> text("cql"))
                .map(cql -> new SourceOptions.Script(file.orElse("option cql"), cql));
    }

    /** The moment by which TTLs and grace periods are judged. */
    public Clock clock() {
        return instant("now")
                .or(() -> instant("asOf"))
                .map(now -> Clock.fixed(now, ZoneOffset.UTC))
                .orElse(Clock.systemUTC());
    }

    Optional<Instant> instant(String name) {
        return parsed(
                name,
                "an ISO instant, such as 2026-01-31T12:00:00Z",
                text -> OffsetDateTime.parse(text).toInstant());
    }

    public Optional<Version> version() {
        return parsed(
                "sstableVersion",
                "me, nb, oa, da, pa or ea",
                text -> Version.ofLetters(text).filter(Version::isWritable).orElse(null));
    }

    public Optional<Long> size(String name) {
        return parsed(
                name,
                "a size of 1K or more, such as 256M",
                text -> within(JavaUtils.byteStringAsBytes(text), 1 << 10, Long.MAX_VALUE));
    }

    public Optional<Integer> number(String name, int min, int max) {
        return parsed(
                        name,
                        "a whole number from " + min + " to " + max,
                        text -> within(Long.parseLong(text), min, max))
                .map(Math::toIntExact);
    }

    public boolean flag(String name) {
        return choice(name, "true", "false").equals(Optional.of("true"));
    }

    public Optional<String> choice(String name, String... words) {
        return parsed(
                name,
                String.join(" or ", words),
                text -> Stream.of(words).filter(text::equalsIgnoreCase).findAny().orElse(null));
    }

    private static @Nullable Long within(long number, long min, long max) {
        return number >= min && number <= max ? Long.valueOf(number) : null;
    }

    /** The parser refuses text by returning null, or as the JDK's parsers do. */
    public <T> Optional<T> parsed(
            String name, String expected, Function<String, @Nullable T> parser) {
        String text = values.get(fold(name));
        if (text == null) {
            return Optional.empty();
        }
        T value;
        try {
            value = parser.apply(text.strip());
        } catch (IllegalArgumentException | DateTimeParseException refused) {
            value = null;
        }
        if (value == null) {
            throw new InvalidRequestException(
                    "The option " + name + " must be " + expected + ", not '" + text + "'.");
        }
        return Optional.of(value);
    }
}

package io.sstkit.tools.install;

import io.sstkit.tools.Main;
import io.sstkit.tools.Sstkit;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;

/** Runs the common commands on a tiny table, so that the JVM can list the classes they load. */
public final class TrainingRun {
    private static final String SCHEMA =
            """
            CREATE TABLE demo.events (
                id uuid, day date, at timestamp, n int, big bigint, x double, y float, price decimal,
                ok boolean, note text, tags set<text>, scores map<text, int>, steps list<int>,
                PRIMARY KEY ((id, day), at)
            ) WITH CLUSTERING ORDER BY (at DESC) AND comment = 'training';
            """;
    private static final String ID = "00000000-0000-4000-8000-000000000001";
    private static final String CSV =
            "id,day,at,n,big,x,y,price,ok,note,tags,scores,steps\n"
                    + ID
                    + ",2026-01-31,2026-01-31T12:00:00Z,1,2,0.30000000000000004,1.5e-9,9.99,true,\"東京 \"\"\",{'a'},{'b':"
                    + " 1},[1]\n";
    private static final String QUERY =
            "SELECT * FROM events WHERE id = " + ID + " AND day = '2026-01-31'";

    private static final String FILTER = "SELECT n FROM events WHERE n < 2 ALLOW FILTERING";

    private static final String JSON =
            "{\"id\": \"" + ID + "\", \"day\": \"2026-01-31\", \"at\": \"2026-01-31T12:00:00Z\"}";

    /** Which of Parquet's structures a file needs depends on its writer. */
    private static final String WHOLE_JARS =
            "(sstkit-(?!ingest-kafka|s3)|parquet-format-structures).*";

    /** Parts of Parquet's format that sstkit does not read. */
    private static final Pattern UNREAD =
            Pattern.compile(
                    "parquet/format/(Aes|Bloom|ColumnIndex|Encryption|Geo|event/|.*Crypto|.*TupleScheme\\.)");

    private TrainingRun() {}

    /** Takes a folder to work in. A command that fails costs only speed, so all are tried. */
    public static void main(String[] args) throws IOException {
        for (List<String> command : prepare(Path.of(args[0]))) {
            run(command.toArray(String[]::new));
        }
        // A folder that Cassandra wrote has no lock file, and is read by other classes.
        Path foreign = Path.of(args[0], "copy/demo/events");
        Files.deleteIfExists(foreign.resolve(".sstkit/readers.lock"));
        run("query", foreign.toString(), QUERY);
        Files.write(Path.of(args[0], "unused"), ownClasses());
        // Ends in the real entry point, for the classes that only a whole process needs.
        Main.main(new String[] {"--version"});
    }

    /**
     * The launcher adds these to the list. One class that the archive lacks would make Java open
     * the jars, and verify that class.
     */
    private static List<String> ownClasses() throws IOException {
        List<String> names = new ArrayList<>();
        for (String jar : System.getProperty("java.class.path").split(File.pathSeparator, -1)) {
            if (new File(jar).getName().matches(WHOLE_JARS)) {
                try (ZipFile zip = new ZipFile(jar)) {
                    zip.stream()
                            .map(ZipEntry::getName)
                            .filter(file -> file.endsWith(".class") && !file.contains("-"))
                            .filter(UNREAD.asPredicate().negate())
                            .forEach(file -> names.add(file.substring(0, file.lastIndexOf('.'))));
                }
            }
        }
        return names;
    }

    private static void run(String... command) {
        Sstkit.run(command, InputStream.nullInputStream(), System.out, System.err);
    }

    /** Writes the inputs into the folder, and returns the commands to run on them, in order. */
    static List<List<String>> prepare(Path folder) throws IOException {
        String schema = Files.writeString(folder.resolve("events.cql"), SCHEMA).toString();
        String csv = Files.writeString(folder.resolve("events.csv"), CSV).toString();
        String table = folder.resolve("demo/events").toString();
        List<String> load = List.of("load", "--schema", schema, "--out", folder.toString(), csv);
        String copy = folder.resolve("copy").toString();
        String parquet = folder.resolve("events.parquet").toString();
        String json = Files.writeString(folder.resolve("events.jsonl"), JSON).toString();
        String large = folder.resolve("large").toString();
        String largeTable = large + "/demo/events";
        return List.of(
                load,
                load,
                List.of("query", table, QUERY),
                List.of(
                        "query",
                        table,
                        QUERY + " AND at > 0 ORDER BY at LIMIT 5",
                        "--format",
                        "json"),
                List.of(
                        "query",
                        table,
                        "SELECT count(*) FROM events WHERE n = 1 ALLOW FILTERING",
                        "--format",
                        "csv"),
                List.of("query", table, "SELECT * FROM events", "--output", parquet),
                List.of("load", "--schema", schema, "--out", folder.toString(), parquet),
                List.of("load", "--schema", schema, "--out", folder.toString(), json),
                List.of("get", table, ID, "2026-01-31"),
                List.of("compact", table),
                List.of("compact", table, "--out", folder.resolve("merged").toString()),
                List.of("convert", table, "--out", copy, "--sstable-version", "oa"),
                List.of("dump", table, "-l"),
                List.of("describe", table),
                List.of("tombstones", table),
                List.of("verify", table),
                List.of("load", "--schema", schema, "--out", large, writeLargeCsv(folder)),
                List.of("query", largeTable, "SELECT count(*) FROM events"),
                List.of("query", largeTable, FILTER, "--format", "json"),
                List.of("dump", largeTable, "-e"),
                List.of("describe", largeTable),
                List.of("compact", largeTable, "--out", large + "-merged"),
                List.of("schema", csv, "--table", "t"),
                List.of("--help"));
    }

    /** Just enough data for commands to share it among threads, which takes other classes. */
    private static String writeLargeCsv(Path folder) throws IOException {
        StringBuilder csv = new StringBuilder("id,day,at,n,note\n");
        String note = "x".repeat(300_000);
        for (int day = 1; day <= 31; day++) {
            csv.append(
                    "%s,2026-01-%02d,2026-01-31T12:00:00Z,%d,%s\n".formatted(ID, day, day, note));
        }
        return Files.writeString(folder.resolve("large.csv"), csv).toString();
    }
}

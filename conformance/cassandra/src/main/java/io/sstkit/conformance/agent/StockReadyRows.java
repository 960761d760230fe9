package io.sstkit.conformance.agent;

import java.io.BufferedReader;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.function.Function;
import org.apache.cassandra.cql3.functions.types.TypeCodec;
import org.apache.cassandra.db.marshal.AbstractType;
import org.apache.cassandra.io.sstable.CQLSSTableWriter;
import org.apache.cassandra.transport.ProtocolVersion;
import org.apache.cassandra.utils.JavaDriverUtils;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVRecord;

/**
 * Reads CSV files into memory, as serialized values or as the objects that {@code addRow} takes,
 * and then times a CQLSSTableWriter and a thread on each.
 */
public final class StockReadyRows {
    private final CQLSSTableWriter writer;
    private final List<List<ByteBuffer>> rawRows = new ArrayList<>();
    private final List<List<Object>> objectRows = new ArrayList<>();

    private StockReadyRows(
            boolean asObjects, String table, String createTable, Path input, Path output)
            throws IOException {
        try (BufferedReader csv = Files.newBufferedReader(input)) {
            List<String> columns = List.of(csv.readLine().split(","));
            writer = StockWriter.newWriter(createTable, StockWriter.insert(table, columns), output);
            List<AbstractType<?>> types = StockWriter.typesOf(table, columns);
            List<Function<String, ByteBuffer>> parsers =
                    types.stream().map(FieldParsers::of).toList();
            List<TypeCodec<Object>> codecs = types.stream().map(JavaDriverUtils::codecFor).toList();
            for (CSVRecord record : CSVFormat.RFC4180.parse(csv)) {
                List<ByteBuffer> row = new ArrayList<>(parsers.size());
                parsers.forEach(parser -> row.add(parser.apply(record.get(row.size()))));
                if (asObjects) {
                    objectRows.add(deserialize(row, codecs));
                } else {
                    rawRows.add(row);
                }
            }
        }
    }

    private static List<Object> deserialize(List<ByteBuffer> row, List<TypeCodec<Object>> codecs) {
        List<Object> objects = new ArrayList<>(row.size());
        for (int i = 0; i < row.size(); i++) {
            objects.add(codecs.get(i).deserialize(row.get(i), ProtocolVersion.CURRENT));
        }
        return objects;
    }

    /** Takes: bytes|objects KEYSPACE.TABLE CREATE_TABLE OUT_FOLDER CSV_FILE... */
    public static void main(String[] args) {
        StockWriter.runAndHalt(() -> List.of(() -> time(args)));
    }

    private static Void time(String[] args) throws Exception {
        List<Callable<Void>> jobs = new ArrayList<>();
        for (String input : List.of(args).subList(4, args.length)) {
            Path output = Path.of(args[3], "part" + jobs.size());
            jobs.add(
                    new StockReadyRows(
                                    args[0].equals("objects"),
                                    args[1],
                                    args[2],
                                    Path.of(input),
                                    output)
                            ::write);
        }
        System.gc();
        long start = System.nanoTime();
        StockWriter.runAll(jobs);
        Files.writeString(
                Path.of(args[3], "elapsed"),
                Duration.ofNanos(System.nanoTime() - start).toString());
        return null;
    }

    private Void write() throws IOException {
        try (writer) {
            for (List<ByteBuffer> row : rawRows) {
                writer.rawAddRow(row);
            }
            for (List<Object> row : objectRows) {
                writer.addRow(row);
            }
        }
        return null;
    }
}

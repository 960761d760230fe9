package io.sstkit.conformance.agent;

import java.io.BufferedReader;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.Function;
import org.apache.cassandra.config.DatabaseDescriptor;
import org.apache.cassandra.cql3.ColumnIdentifier;
import org.apache.cassandra.db.marshal.AbstractType;
import org.apache.cassandra.io.sstable.CQLSSTableWriter;
import org.apache.cassandra.schema.Schema;
import org.apache.cassandra.schema.TableMetadata;
import org.apache.cassandra.utils.ByteBufferUtil;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;

/**
 * What people write today: Commons CSV feeding CQLSSTableWriter. It has every advantage: a writer
 * and a thread for each input file, values bound as raw bytes, and no merge of what they write.
 */
public final class StockWriter {
    private static final int BUFFER_MIB = 32;

    /** "big" or "bti". */
    private static final String FORMAT = System.getProperty("stock.format", "big");

    private final BufferedReader csv;
    private final CQLSSTableWriter writer;
    private final List<Function<String, ByteBuffer>> parsers;

    private StockWriter(boolean delete, String table, String createTable, Path input, Path output)
            throws IOException {
        csv = Files.newBufferedReader(input);
        List<String> columns = List.of(csv.readLine().split(","));
        writer =
                newWriter(
                        createTable,
                        delete ? delete(table, columns) : insert(table, columns),
                        output);
        parsers = typesOf(table, columns).stream().map(FieldParsers::of).toList();
    }

    static CQLSSTableWriter newWriter(String createTable, String statement, Path output)
            throws IOException {
        CQLSSTableWriter.Builder builder = CQLSSTableWriter.builder();
        return builder.withFormat(DatabaseDescriptor.getSSTableFormats().get(FORMAT))
                .inDirectory(Files.createDirectories(output).toString())
                .forTable(createTable)
                .using(statement)
                .withMaxSSTableSizeInMiB(BUFFER_MIB)
                .build();
    }

    /** Of a table for which a writer has been made. */
    static List<AbstractType<?>> typesOf(String table, List<String> columns) {
        String[] name = table.split("\\.");
        TableMetadata metadata = Schema.instance.getTableMetadata(name[0], name[1]);
        return columns.stream()
                .<AbstractType<?>>map(
                        column -> metadata.getColumn(new ColumnIdentifier(column, true)).type)
                .toList();
    }

    /** Takes: insert|delete KEYSPACE.TABLE CREATE_TABLE OUT_FOLDER CSV_FILE... */
    public static void main(String[] args) {
        runAndHalt(
                () -> {
                    List<Callable<Void>> jobs = new ArrayList<>();
                    for (String input : List.of(args).subList(4, args.length)) {
                        Path output = Path.of(args[3], "part" + jobs.size());
                        jobs.add(
                                new StockWriter(
                                                args[0].equals("delete"),
                                                args[1],
                                                args[2],
                                                Path.of(input),
                                                output)
                                        ::copy);
                    }
                    return jobs;
                });
    }

    /**
     * Runs each job on a thread of its own, and ends the process without waiting for Cassandra's.
     */
    static void runAndHalt(Callable<List<Callable<Void>>> setUp) {
        try {
            runAll(setUp.call());
            Runtime.getRuntime().halt(0);
        } catch (Exception failure) {
            failure.printStackTrace();
            Runtime.getRuntime().halt(1);
        }
    }

    static void runAll(List<Callable<Void>> jobs) throws Exception {
        for (Future<Void> job : Executors.newFixedThreadPool(jobs.size()).invokeAll(jobs)) {
            job.get();
        }
    }

    private Void copy() throws IOException {
        try (writer;
                CSVParser records = CSVFormat.RFC4180.parse(csv)) {
            for (CSVRecord record : records) {
                List<ByteBuffer> values = new ArrayList<>(parsers.size());
                for (int i = 0; i < parsers.size(); i++) {
                    String field = record.get(i);
                    values.add(
                            field.isEmpty()
                                    ? ByteBufferUtil.UNSET_BYTE_BUFFER
                                    : parsers.get(i).apply(field));
                }
                writer.rawAddRow(values);
            }
        }
        return null;
    }

    static String insert(String table, List<String> columns) {
        return "INSERT INTO %s (%s) VALUES (%s)"
                .formatted(
                        table,
                        String.join(",", columns),
                        String.join(",", Collections.nCopies(columns.size(), "?")));
    }

    private static String delete(String table, List<String> columns) {
        return "DELETE FROM %s WHERE %s = ?".formatted(table, String.join(" = ? AND ", columns));
    }
}

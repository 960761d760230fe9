package io.sstkit.conformance.benchmark;

import io.sstkit.compactor.Compactor;
import io.sstkit.inspector.TableReader;
import io.sstkit.inspector.query.Results;
import java.nio.file.Path;
import java.util.Objects;

/** Reads or compacts a table through the documented API, as a user's program would. */
public final class TableProgram {
    private TableProgram() {}

    /** Takes: compact TABLE_DIR, or read TABLE_DIR QUERY */
    public static void main(String[] args) {
        Path table = Path.of(args[1]);
        if (args[0].equals("compact")) {
            Compactor.inPlace(table);
        } else {
            System.out.println(hashOfValues(table, args[2]));
        }
    }

    /** Hashes every value, so that the compiler cannot leave any of the objects unmade. */
    private static int hashOfValues(Path directory, String query) {
        int hash = 0;
        try (TableReader table = TableReader.open(directory);
                Results rows = table.select(query)) {
            int columns = rows.columns().size();
            while (rows.next()) {
                for (int column = 0; column < columns; column++) {
                    hash += Objects.hashCode(rows.get(column));
                }
            }
        }
        return hash;
    }
}

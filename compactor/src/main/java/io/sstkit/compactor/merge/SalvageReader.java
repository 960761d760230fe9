package io.sstkit.compactor.merge;

import io.sstkit.core.error.CorruptFileException;
import io.sstkit.core.row.RowCursor;
import io.sstkit.format.damage.SalvageCursor;
import io.sstkit.format.salvage.Loss;
import io.sstkit.format.sstable.SSTable;
import io.sstkit.format.sstable.Table;
import io.sstkit.format.version.Descriptor;
import io.sstkit.table.directory.DirectorySnapshot;
import io.sstkit.table.directory.SSTableFiles;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Reads damaged SSTables as far as they go, and lists what is lost. Safe for many threads. */
public final class SalvageReader {
    /** By the name of the SSTable, so that the list does not depend on threads. */
    private final Map<String, List<Loss>> losses = new TreeMap<>();

    /** The SSTables whose rows can be decoded at all. The others are lost whole. */
    public List<Descriptor> openable(DirectorySnapshot directory) {
        for (SSTableFiles incomplete : directory.incomplete()) {
            String file = incomplete.descriptor().location(incomplete.missing().get(0));
            loseAll(incomplete.descriptor(), new CorruptFileException(file, 0, "it is missing"));
        }
        return directory.files().stream()
                .map(SSTableFiles::descriptor)
                .filter(sstable -> SalvageCursor.opens(sstable, loss -> add(sstable, loss)))
                .toList();
    }

    RowCursor open(Table table, SSTable sstable) {
        return SalvageCursor.open(table, sstable, loss -> add(sstable.descriptor(), loss));
    }

    /** Records a failed check of a whole SSTable, unless a known loss already explains it. */
    synchronized void doubt(SSTable sstable, CorruptFileException cause) {
        if (!losses.containsKey(sstable.descriptor().name())) {
            loseAll(sstable.descriptor(), cause);
        }
    }

    private void loseAll(Descriptor sstable, CorruptFileException cause) {
        add(sstable, Loss.ofAll(cause));
    }

    private synchronized void add(Descriptor sstable, Loss loss) {
        losses.computeIfAbsent(sstable.name(), name -> new ArrayList<>()).add(loss);
    }

    public synchronized List<Loss> losses() {
        return losses.values().stream().flatMap(List::stream).toList();
    }
}

package io.sstkit.format.sstable;

import io.sstkit.format.statistics.Stats;
import io.sstkit.format.version.Descriptor;
import java.util.List;

/** A finished SSTable that has not been published yet. */
public record WrittenSSTable(Descriptor descriptor, Stats stats) {
    public static List<Descriptor> descriptors(List<WrittenSSTable> sstables) {
        return sstables.stream().map(WrittenSSTable::descriptor).toList();
    }
}

package io.sstkit.table.catalog;

import io.sstkit.core.error.InvalidRequestException;
import io.sstkit.core.error.SstkitException;
import io.sstkit.core.schema.TableSchema;
import io.sstkit.format.sstable.TableName;
import io.sstkit.storage.Folder;
import io.sstkit.table.CopyLocation;
import io.sstkit.table.SourceOptions;
import io.sstkit.table.TableSource;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** A table that some sources hold. Nothing of it is read or kept until it is asked for. */
public final class CatalogTable {
    private final TableName name;
    private final List<CopyLocation> directories;
    private final SourceOptions options;

    private final List<ReplicaTables> replicas;

    /** What the copies must cover to be merged; null if a part will do. */
    private final @Nullable SourceRing ring;

    CatalogTable(
            TableName name,
            List<CopyLocation> directories,
            List<ReplicaTables> replicas,
            SourceOptions options,
            @Nullable SourceRing ring) {
        this.ring = ring;
        this.replicas = replicas;
        this.name = name;
        this.directories = directories;
        this.options = options;
    }

    public TableName name() {
        return name;
    }

    /** One for each node or table directory. A node's disks appear as one folder. */
    public List<CopyLocation> copiesApart() {
        List<CopyLocation> all = new ArrayList<>();
        for (ReplicaTables replica : replicas) {
            if (replica.tables().contains(name)) {
                all.add(replica.copyOf(name));
            }
        }
        all.addAll(directories);
        return all;
    }

    /** The same, to be merged. Throws if they are not of one table, or not all of it. */
    public List<CopyLocation> copies() {
        Optional<String> differing = differingIds();
        if (differing.isPresent()) {
            throw new InvalidRequestException(differing.get());
        }
        if (ring != null && !ring.absentNodes().isEmpty()) {
            Optional<String> gap = ring.gapIn(schema());
            if (gap.isPresent()) {
                throw new SstkitException(
                        gap.get()
                                + "\nThe result would lack their rows. Name another backup with --backup or, to go on with this part, give --accept-missing.");
            }
        }
        return copiesApart();
    }

    /** The same table, for a job that itself reports what part of the ring is missing. */
    public CatalogTable allowingGap() {
        return new CatalogTable(name, directories, replicas, options, null);
    }

    /** Says which of the nodes at hand have no folder for the table, if any. */
    public Optional<String> missingFolders() {
        String lacks =
                " has no folder for " + this + ". If the table had rows there, they are missing.";
        return replicas.stream()
                .filter(replica -> !replica.holds(name))
                .map(replica -> replica.location() + lacks)
                .reduce((lines, next) -> lines + "\n" + next);
    }

    /**
     * Says so if the nodes' folders have different table ids. A folder given by itself is meant.
     */
    public Optional<String> differingIds() {
        Map<String, String> folders = new TreeMap<>();
        for (ReplicaTables replica : replicas) {
            if (replicas.size() > 1 && replica.tables().contains(name)) {
                Folder home = TableName.homeOf(replica.copyOf(name).folder());
                if (TableName.hasId(home.name())) {
                    folders.putIfAbsent(home.name(), home.location());
                }
            }
        }
        return folders.size() < 2
                ? Optional.empty()
                : Optional.of(
                        "The copies of %s have different table ids, as when a node missed a DROP and CREATE:\n%s\nMerging them can bring back the rows of a dropped table. Give only the nodes that have the table that is meant. To merge different tables, first restore each by itself."
                                .formatted(this, Catalog.lines(List.copyOf(folders.values()))));
    }

    /** All copies as one table. */
    public TableSource open() {
        return TableSource.open(copies(), options);
    }

    /** The table's schema, which needs none of its SSTables if the source has one. */
    public TableSchema schema() {
        try (TableSource source = TableSource.openUnchecked(copiesApart(), options)) {
            TableSchema declared = source.declaredSchema();
            return declared != null ? declared : source.table().schema();
        }
    }

    @Override
    public String toString() {
        return name.qualified();
    }
}

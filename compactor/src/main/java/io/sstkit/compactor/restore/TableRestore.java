package io.sstkit.compactor.restore;

import io.sstkit.compactor.job.CopyDestination;
import io.sstkit.compactor.job.RewriteJob;
import io.sstkit.compactor.job.RewriteResult;
import io.sstkit.compactor.job.RewriteSource;
import io.sstkit.compactor.merge.Transforms;
import io.sstkit.compactor.plan.Planner;
import io.sstkit.core.error.InvalidRequestException;
import io.sstkit.core.error.SstkitException;
import io.sstkit.core.ring.Placement;
import io.sstkit.core.schema.Column;
import io.sstkit.core.schema.SchemaBuilder;
import io.sstkit.core.schema.TableSchema;
import io.sstkit.format.sstable.SSTable;
import io.sstkit.format.sstable.Table;
import io.sstkit.format.statistics.Stats;
import io.sstkit.storage.Folder;
import io.sstkit.table.SourceOptions;
import io.sstkit.table.TableSource;
import io.sstkit.table.catalog.CatalogTable;
import io.sstkit.table.catalog.SourceRing;
import io.sstkit.table.directory.DirectorySnapshot;
import io.sstkit.table.directory.MissingSSTable;
import io.sstkit.writer.output.Share;
import io.sstkit.writer.publish.TableWriter;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The restore of one table, checked and ready to run. It keeps no file open meanwhile.
 *
 * <p>Invariant: a directory counts as restored only if this very work filled it. The commit that
 * publishes its SSTables also records a digest of the inputs, the schema and the ring.
 */
final class TableRestore {
    private static final String RESTORED_FROM = "restore.source";

    /**
     * Drops no value. It marks a column as dropped, which lets a node accept files that have it.
     */
    private static final long BEFORE_ALL_WRITES = Column.NEVER_DROPPED + 1;

    private final CatalogTable table;
    private final RestoreJob job;
    private final TableSchema schema;
    private final List<Share> shares;
    private final String digest;
    private final int copies;
    private final @Nullable String gap;
    private final @Nullable String doubt;

    /** Null if all rows stay: there is one copy, or it is not certain who owned what. */
    private final @Nullable OwnedPartitions cleanup;

    private final List<Folder> directories = new ArrayList<>();

    /** The shares that no earlier run has published. Without a ring, the one share has no name. */
    private final List<Share> left = new ArrayList<>();

    /** Throws if anything is missing from the source, or in the way in the output. */
    TableRestore(CatalogTable table, RestoreJob job, Consumer<String> warnings) {
        this.table = table.allowingGap();
        this.job = job;
        try (TableSource source = this.table.open()) {
            Table stored = source.table();
            if (source.declaredSchema() == null) {
                throw new InvalidRequestException(
                        "The sources have no schema for "
                                + table
                                + ", and SSTables do not name their key columns.\nGive it with --schema.");
            }
            source.warnings().forEach(warnings);
            job.catalog().warningsOn(table).forEach(warnings);
            schema = job.target().schemaFor(withUnknownColumns(source));
            shares = job.target().sharesOf(schema, stored.partitioner());
            digest = digestOf(source);
            copies = source.copies().size();
            SourceRing ring = job.catalog().ring();
            boolean hasOwners = copies > 1 && ring.ring().isPresent();
            Optional<Placement> placement =
                    hasOwners ? ring.agreedPlacementOf(source) : Optional.empty();
            boolean allHaveFolders = table.missingFolders().isEmpty();
            cleanup =
                    placement
                            .map(it -> new OwnedPartitions(source, it, allHaveFolders))
                            .orElse(null);
            gap =
                    ring.otherCentersOf(source.storedSchema())
                            .or(() -> ring.gapIn(stored.schema()))
                            .or(table::missingFolders)
                            .orElse(null);
            doubt =
                    hasOwners && placement.isEmpty()
                            ? "The sources do not settle which node owned which rows of "
                                    + table
                                    + OwnedPartitions.ALL_KEPT
                            : null;
        }
        Folder out = job.target().out();
        for (Share share : shares.isEmpty() ? List.of(new Share("", List.of())) : shares) {
            Folder directory =
                    TableWriter.folderIn(shares.isEmpty() ? out : out.child(share.name()), schema);
            directories.add(directory);
            if (!isRestored(directory)) {
                left.add(share);
            }
        }
    }

    /** Medusa's schema.cql omits dropped columns. A schema that the user gives must be complete. */
    private static TableSchema withUnknownColumns(TableSource source) {
        if (source.options().hasSchema()) {
            return Objects.requireNonNull(source.declaredSchema());
        }
        SchemaBuilder schema = source.table().schema().toBuilder();
        for (Column column : source.table().schema().storedColumns()) {
            if (column.isHidden()
                    && !column.wasDropped()
                    && !source.table().schema().isCompactStorage()) {
                schema.droppedAt(column.name(), BEFORE_ALL_WRITES);
            }
        }
        return schema.build();
    }

    /** It leaves out paths, so that a backup may be mounted elsewhere for the next run. */
    private String digestOf(TableSource source) {
        List<String> facts = new ArrayList<>();
        for (TableSource.Copy copy : source.copies()) {
            for (SSTable sstable : source.table().sstablesOf(copy.snapshot().sstables())) {
                Stats stats = sstable.stats();
                facts.add(
                        sstable.descriptor().name()
                                + " "
                                + sstable.data().length()
                                + " "
                                + stats.minTimestamp()
                                + " "
                                + stats.maxTimestamp()
                                + " "
                                + sstable.tokens());
            }
        }
        Collections.sort(facts);
        facts.addAll(
                List.of(
                        schema.toCql(),
                        "" + shares,
                        "" + source.options().asOf(),
                        "" + job.format().version()));
        return UUID.nameUUIDFromBytes(String.join("\n", facts).getBytes(StandardCharsets.UTF_8))
                .toString();
    }

    private boolean isRestored(Folder directory) {
        if (!directory.exists()) {
            return false;
        }
        try (DirectorySnapshot found = DirectorySnapshot.of(directory)) {
            boolean ours = digest.equals(found.state().get(RESTORED_FROM));
            if (ours && !found.missing().isEmpty()) {
                throw new SstkitException(
                        MissingSSTable.describe(found.missing())
                                + "\nRemove "
                                + directory.location()
                                + " to have it restored again.");
            }
            if (!ours && !found.sstables().isEmpty()) {
                throw new InvalidRequestException(
                        directory.location()
                                + " already holds SSTables, which are not from this restore.\nWrite to a new directory.");
            }
            return ours;
        }
    }

    /** The name that the table is to have. */
    String target() {
        return schema.cqlName();
    }

    RestoredTable run(boolean dryRun, Consumer<String> warnings) {
        RewriteResult result = null;
        if (!left.isEmpty()) {
            Folder out = job.target().out();
            CopyDestination destination =
                    shares.isEmpty()
                            ? new CopyDestination(out, false)
                            : new CopyDestination(out, (written, partitioner) -> left);
            // Reading under the new schema is what gives the files their new name and types.
            SourceOptions options = job.catalog().options().withTable(null).withSchema(schema);
            RewriteJob merge =
                    RewriteJob.of(
                                    new RewriteSource(table.copies(), options, false),
                                    destination.recording(RESTORED_FROM, digest))
                            .selecting(Planner::together)
                            .transforming(
                                    new Transforms(
                                            cleanup == null ? List.of() : List.of(cleanup),
                                            List.of()))
                            .writing(job.format())
                            .using(job.resources());
            result = dryRun ? merge.dryRun() : merge.run();
        }
        if (cleanup != null) {
            cleanup.describe(table.toString()).ifPresent(warnings);
        }
        String unowned =
                cleanup == null ? doubt : cleanup.describeKept(table.toString()).orElse(null);
        return new RestoredTable(table.name(), schema, copies, directories, result, gap, unowned);
    }
}

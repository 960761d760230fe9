package io.sstkit.inspector.survey;

import io.sstkit.core.display.Human;
import io.sstkit.core.schema.CassandraRelease;
import io.sstkit.format.version.Version;
import io.sstkit.inspector.describe.PartitionSummary;
import io.sstkit.inspector.report.OddWriteTimes;
import io.sstkit.inspector.report.ReportJob;
import io.sstkit.inspector.report.Words;
import io.sstkit.inspector.survey.TableProblem.Kind;
import io.sstkit.inspector.tombstones.TombstoneSummary;
import io.sstkit.inspector.verify.Verifier;
import io.sstkit.table.OtherReplicas;
import io.sstkit.table.directory.SSTableFiles;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.LongConsumer;

/**
 * Judges one copy of a table, and adds its figures and problems to the table's.
 *
 * @param suffix ends each advised output folder, so that no two copies share one
 */
record CopySurvey(ReportJob job, SurveyedTable table, String suffix) {
    /** The usual advice on the size of a partition. */
    private static final long GIANT_BYTES = 100 << 20;

    private static final long GIANT_ROWS = 100_000;

    /** A node warns of a read that meets more tombstones than this. */
    private static final long MANY_TOMBSTONES = 1000;

    /** Twice the SSTables at which size-tiered compaction starts. */
    private static final int DEEP_OVERLAP = 8;

    /** The default tombstone_threshold, at which a node finds an SSTable worth compacting. */
    private static final double WORTH_FREEING = 0.2;

    void run(Consumer<String> warnings, LongConsumer progress) {
        List<SSTableFiles> files = job.source().snapshot().files();
        long bytes = files.stream().mapToLong(SSTableFiles::size).sum();
        table.bytes += bytes;
        table.sstables += files.size();
        checkVersions(files);
        Optional<Verifier.Damage> damage = Verifier.damageIn(job, progress);
        if (damage.isPresent()) {
            report(damage.get());
            return;
        }
        job.source().reportReadsTo(progress);
        job.source().warnings().forEach(warnings);
        checkWriteTimes();
        PartitionSummary partitions = PartitionSummary.of(job);
        TombstoneSummary tombstones = TombstoneSummary.of(job, "compacted" + suffix);
        table.tombstones += tombstones.total();
        table.purgeableTombstones += tombstones.purgeable();
        checkSizes(partitions);
        checkCompaction(partitions, tombstones, bytes);
    }

    private void checkVersions(List<SSTableFiles> files) {
        List<Version> versions = files.stream().map(it -> it.descriptor().version()).toList();
        versions.forEach(version -> table.versions.add(version.letters()));
        long old =
                versions.stream().filter(it -> it.oldestRelease() == CassandraRelease.V3_0).count();
        if (old > 0) {
            table.add(
                    Kind.OLD_VERSION,
                    "The format of Cassandra 3 is used by "
                            + Human.count(old, "SSTable")
                            + ". For Cassandra 4.0 and later:",
                    job.command(
                            "convert",
                            "--sstable-version",
                            Version.DEFAULT.letters(),
                            "--out",
                            "converted" + suffix));
        }
    }

    private void report(Verifier.Damage damage) {
        String found =
                "Damage in "
                        + Human.count(damage.sstables(), "SSTable")
                        + ", first "
                        + damage.firstFinding()
                        + ". ";
        if (damage.needsSalvage()) {
            table.add(
                    Kind.DAMAGE,
                    found + "Restore from a backup, or copy what is readable and repair the rest:",
                    job.command("convert", "--salvage", "--out", "salvaged" + suffix));
        } else {
            table.add(
                    Kind.DAMAGE,
                    found + "This lists all of it, and the ways on:",
                    job.command("verify"));
        }
    }

    private void checkWriteTimes() {
        List<String> odd = OddWriteTimes.in(job.table(), job.now());
        if (!odd.isEmpty()) {
            String more = odd.size() == 1 ? "" : " (and " + Human.count(odd.size() - 1) + " more)";
            table.add(
                    Kind.WRITE_TIMES,
                    "In "
                            + odd.get(0)
                            + more
                            + "."
                            + (OtherReplicas.mayExist(job.source())
                                    ? " For times in the future, add the snapshots of all other nodes to this:"
                                    : ""),
                    job.command("rewrite", "--fix-write-times", "--out", "fixed" + suffix));
        }
    }

    private void checkSizes(PartitionSummary partitions) {
        long bytes = partitions.bytes().amount();
        long rows = partitions.rows().amount();
        table.largestPartitionBytes = Math.max(table.largestPartitionBytes, bytes);
        if (bytes >= GIANT_BYTES) {
            reportGiant(partitions.bytes().key(), Human.bytes(bytes), "--min-size", GIANT_BYTES);
        } else if (rows >= GIANT_ROWS) {
            reportGiant(
                    partitions.rows().key(), Human.count(rows, "row"), "--min-rows", GIANT_ROWS);
        }
    }

    private void reportGiant(String key, String size, String option, long limit) {
        table.add(
                Kind.GIANT_PARTITION,
                "The partition "
                        + key
                        + " holds "
                        + size
                        + ". 'sstkit rewrite --to-schema FILE' moves the rows to a finer key. This lists all such partitions:",
                job.command("describe", option, Long.toString(limit)));
    }

    private void checkCompaction(
            PartitionSummary partitions, TombstoneSummary tombstones, long bytes) {
        String compact = tombstones.compactCommand();
        String condition =
                tombstones.needsWholeTable()
                        ? " If no older data of the table lies anywhere else:"
                        : "";
        if (partitions.tombstones().amount() > MANY_TOMBSTONES) {
            String found =
                    "The partition "
                            + partitions.tombstones().key()
                            + " holds "
                            + Human.count(partitions.tombstones().amount(), "tombstone")
                            + ".";
            if (tombstones.purgeable() > 0) {
                table.add(
                        Kind.TOMBSTONES,
                        found
                                + " A compaction would purge "
                                + Human.count(tombstones.purgeable())
                                + " of the table's."
                                + condition,
                        compact);
            } else {
                table.add(
                        Kind.TOMBSTONES,
                        found + " None can be purged yet. This says when and how they can:",
                        job.command("tombstones"));
            }
        }
        if (partitions.overlap() > DEEP_OVERLAP) {
            table.add(
                    Kind.OVERLAP,
                    "A read may have to look in "
                            + Human.count(partitions.overlap(), "SSTable")
                            + "."
                            + condition,
                    compact);
        }
        // An estimate, which takes every row, cell and deletion to be of the same size.
        long dropped = partitions.shadowedItems() + tombstones.purgeable();
        double share =
                Math.min(1, (double) dropped / (double) Math.max(1, partitions.storedItems()));
        long freeable = Math.round(share * (double) bytes);
        table.freeableBytes += freeable;
        if (share >= WORTH_FREEING) {
            table.add(
                    Kind.FREEABLE,
                    "A compaction would free about "
                            + Human.bytes(freeable)
                            + " ("
                            + Words.percent(share)
                            + ")."
                            + condition,
                    compact);
        }
    }
}

package io.sstkit.inspector.describe;

import io.sstkit.core.cql.CqlText;
import io.sstkit.core.cqltype.CqlType;
import io.sstkit.core.row.Slice;
import io.sstkit.core.schema.CompressionOptions;
import io.sstkit.core.token.PartitionKey;
import io.sstkit.format.row.SerializationHeader;
import io.sstkit.format.sstable.SSTable;
import io.sstkit.format.statistics.CommitLogInterval;
import io.sstkit.format.statistics.KeySketch;
import io.sstkit.format.statistics.Lineage;
import io.sstkit.format.statistics.Stats;
import io.sstkit.format.version.Version;
import io.sstkit.inspector.report.KeyText;
import io.sstkit.inspector.report.Words;
import io.sstkit.table.directory.SSTableFiles;
import java.time.Instant;
import java.util.List;

/** All that one SSTable says about itself. */
final class Metadata {
    private final SSTable sstable;
    private final Stats stats;
    private final KeyText keys;
    private final Fields fields;

    private Metadata(SSTable sstable, KeyText keys) {
        this.sstable = sstable;
        this.stats = sstable.stats();
        this.keys = keys;
        this.fields = new Fields("SSTable " + sstable);
    }

    static Fields of(SSTable sstable, Description description) {
        Metadata metadata = new Metadata(sstable, description.keys());
        metadata.addFiles(description.filesOf(sstable));
        metadata.addContents();
        metadata.addTimes(description.gcBefore());
        metadata.addLineage(sstable.stats().lineage());
        metadata.addHeader(sstable.statistics().header());
        return metadata.fields;
    }

    private void addFiles(SSTableFiles files) {
        Version version = sstable.descriptor().version();
        fields.json().put("name", sstable.toString());
        fields.add(
                "version",
                version.letters(),
                "Version",
                version.letters() + " (loaded by " + version.loadedBy() + ")");
        fields.list(
                "components",
                files.files().stream()
                        .map(file -> file.name().substring(files.name().length() + 1))
                        .sorted()
                        .toList(),
                "Components");
        fields.bytes("bytes_on_disk", files.size(), "Size on disk");
        fields.bytes("uncompressed_bytes", sstable.data().length(), "Data, uncompressed");
        CompressionOptions compression = sstable.data().compression();
        boolean compressed = compression.isEnabled();
        fields.text(
                "compressor", compressed ? compression.codec().className() : null, "Compressor");
        if (compressed) {
            double ratio = stats.compressionRatio();
            fields.bytes("chunk_length", compression.chunkLength(), "Chunk length");
            fields.add(
                    "compression_ratio", ratio, "Compressed to", Words.percent(Math.max(0, ratio)));
        }
        double chance = sstable.statistics().bloomFilterFpChance();
        fields.add(
                "bloom_filter_fp_chance",
                chance,
                "Bloom filter false positives",
                Double.toString(chance));
    }

    private void addContents() {
        fields.text("partitioner", sstable.statistics().partitioner().simpleName(), "Partitioner");
        addKey("first", sstable.firstKey(), "First");
        addKey("last", sstable.lastKey(), "Last");
        Slice covered = stats.coveredClustering();
        fields.text(
                "covered_clusterings",
                keys.interval(covered.start(), covered.end()),
                "Covered clusterings");
        fields.count("partitions", stats.partitionCount(), "Partitions");
        KeySketch sketch = sstable.statistics().keySketch();
        if (sketch != null) {
            KeySketch.estimateDistinct(List.of(sketch))
                    .ifPresent(
                            count ->
                                    fields.count(
                                            "estimated_cardinality",
                                            count,
                                            "Estimated cardinality"));
        }
        fields.count("rows", stats.rows(), "Rows");
        fields.count("columns_set", stats.columnsSet(), "Columns set");
        fields.flag(
                "may_have_partition_deletions",
                stats.mayHavePartitionDeletions(),
                "May have partition deletions");
        fields.flag(
                "has_legacy_counter_shards",
                stats.hasLegacyCounterShards(),
                "Legacy counter shards");
    }

    private void addKey(String name, PartitionKey key, String label) {
        fields.add(name + "_key", keys.json(key), label + " key", keys.condition(key));
        fields.text(name + "_token", keys.token(key), label + " token");
    }

    private void addTimes(long gcBefore) {
        fields.timestamp("min_timestamp", stats.minTimestamp(), "Oldest write");
        fields.timestamp("max_timestamp", stats.maxTimestamp(), "Newest write");
        fields.seconds(
                "duration_seconds",
                stats.maxTimestamp() / 1_000_000 - stats.minTimestamp() / 1_000_000,
                "Time between them");
        fields.second("min_local_deletion_time", stats.minLocalTime(), "First deletion or expiry");
        fields.second("max_local_deletion_time", stats.maxLocalTime(), "All deleted or expired");
        fields.seconds("min_ttl", stats.minTtl(), "Shortest TTL");
        fields.seconds("max_ttl", stats.maxTtl(), "Longest TTL");
        double droppable = stats.droppableTombstoneRatio(gcBefore);
        fields.add(
                "droppable_tombstone_ratio",
                droppable,
                "Droppable tombstones, estimated",
                Words.percent(droppable));
    }

    private void addLineage(Lineage lineage) {
        fields.count("level", lineage.level(), "Level");
        fields.add(
                "repaired_at",
                lineage.repairedAt(),
                "Repaired",
                lineage.isRepaired()
                        ? Instant.ofEpochMilli(lineage.repairedAt()).toString()
                        : "no");
        fields.text("pending_repair", lineage.pendingRepair(), "Pending repair");
        fields.flag("transient", lineage.isTransient(), "Transient");
        fields.text("originating_host_id", lineage.hostId(), "Originating host");
        fields.list(
                "commit_log_intervals",
                lineage.commitLog().stream()
                        .map(
                                interval ->
                                        position(interval.start())
                                                + " to "
                                                + position(interval.end()))
                        .toList(),
                "Commit log covered");
        double coverage = lineage.tokenSpaceCoverage();
        fields.add(
                "token_space_coverage",
                coverage,
                "Token space coverage",
                Double.isNaN(coverage) ? "not recorded" : Words.percent(coverage));
    }

    private static String position(CommitLogInterval.Position position) {
        return position.segment() + ":" + position.offset();
    }

    private void addHeader(SerializationHeader header) {
        fields.timestamp("encoding_min_timestamp", header.minTimestamp(), "Base of write times");
        fields.second(
                "encoding_min_local_deletion_time",
                header.minLocalTime(),
                "Base of deletion times");
        fields.seconds("encoding_min_ttl", header.minTtl(), "Base of TTLs");
        fields.list(
                "key_types",
                header.keyTypes().stream().map(CqlType::cqlName).toList(),
                "Key types");
        fields.list(
                "clustering_types",
                header.clustering().stream()
                        .map(
                                column ->
                                        column.type().cqlName()
                                                + (column.descending() ? " DESC" : ""))
                        .toList(),
                "Clustering types");
        fields.list("static_columns", declarations(header.statics()), "Static columns");
        fields.list("regular_columns", declarations(header.regulars()), "Regular columns");
    }

    private static List<String> declarations(List<SerializationHeader.StoredColumn> columns) {
        return columns.stream()
                .map(column -> CqlText.name(column.name()) + " " + column.type().cqlName())
                .toList();
    }
}

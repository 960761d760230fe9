package io.sstkit.inspector.query.engine;

import io.sstkit.core.row.Scan;
import io.sstkit.core.row.Slice;
import io.sstkit.core.token.PartitionKey;
import io.sstkit.core.token.TokenRange;
import io.sstkit.format.sstable.SSTable;
import io.sstkit.format.sstable.Table;
import io.sstkit.inspector.query.read.QuerySource;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;

/** Divides what a query reads into pieces: runs of scans that one thread makes in order. */
final class ScanDivision {
    /** Uncompressed: small enough for its output to wait in memory, large enough to hide a seek. */
    private static final long PIECE_BYTES = 4 << 20;

    /** With more threads than this, pieces shrink to as little as a quarter, to save memory. */
    private static final int THREADS_FOR_FULL_PIECES = 8;

    /** A LIMIT up to this, with nothing to skip, is reached before other threads could help. */
    private static final long SMALL_LIMIT = 20_000;

    /** Each piece seeks in every SSTable, so with many of those it has to be larger. */
    private static final long BYTES_PER_SEEK = 256 << 10;

    private static final int MAX_PIECES = 1 << 20;
    private static final int SEEKS_PER_PIECE = 32;

    private ScanDivision() {}

    /** In the order of the result. There is at least one. */
    static List<Iterator<Scan>> of(QueryExecution run) {
        QueryPlan plan = run.plan;
        QuerySource source = run.source;
        QueryOptions options = run.options;
        if (plan.keys != null) {
            for (PartitionKey key : plan.keys) {
                source.requireReadable(key.token());
            }
            return List.of(plan.keys.stream().map(plan::scanOf).iterator());
        }
        TokenRange range = plan.where.tokenRange();
        if (range == null) {
            return List.of(Collections.emptyIterator());
        }
        long[] candidates =
                plan.where.usesIndex() && options.usesIndexes() && source.hasIndexFiles()
                        ? IndexSearch.find(run, range)
                        : null;
        if (candidates != null) {
            return seeks(run, candidates);
        }
        int parts =
                isWorthSharing(plan, options)
                        ? partsFor(source.table(), range, options.threads())
                        : 1;
        List<Iterator<Scan>> pieces = new ArrayList<>();
        for (TokenRange part : Table.split(source.table().sstables(), range, parts)) {
            List<Scan> scans = scansOf(run, part);
            pieces.addAll(parts == 1 ? List.of(scans.iterator()) : apart(scans));
        }
        return pieces;
    }

    /**
     * Pieces whose results are about equally large, since each comes from about so many stored
     * bytes. There are none if conditions, a long partition or many SSTables stand in the way.
     */
    static List<Iterator<Scan>> evenly(QueryExecution run, long pieceBytes) {
        TokenRange range = run.plan.keepsEveryRow() ? run.plan.where.tokenRange() : null;
        List<SSTable> sstables = run.source.table().sstables();
        if (range == null
                || !isWorthSharing(run.plan, run.options)
                || sstables.size() * BYTES_PER_SEEK > pieceBytes) {
            return List.of();
        }
        double bytes = bytesIn(sstables, range);
        for (SSTable sstable : sstables) {
            if (sstable.stats().partitionSizes().percentile(1)
                    > bytes / run.options.threads() / 2) {
                return List.of();
            }
        }
        int parts = (int) Math.min(1 + bytes / (double) pieceBytes, MAX_PIECES);
        List<Iterator<Scan>> pieces = new ArrayList<>();
        for (TokenRange part : Table.split(sstables, range, parts)) {
            pieces.add(scansOf(run, part).iterator());
        }
        return pieces.size() < run.options.threads() ? List.of() : pieces;
    }

    private static List<Scan> scansOf(QueryExecution run, TokenRange range) {
        List<Scan> scans = new ArrayList<>();
        for (TokenRange segment : run.source.segments(range)) {
            scans.add(new Scan(segment, null, run.plan.shape.slices(), false));
        }
        return scans;
    }

    private static List<Iterator<Scan>> seeks(QueryExecution run, long[] tokens) {
        int parts = isWorthSharing(run.plan, run.options) ? tokens.length / SEEKS_PER_PIECE + 1 : 1;
        List<Slice> slices = run.plan.shape.slices();
        List<Iterator<Scan>> pieces = new ArrayList<>();
        for (long part = 0; part < parts; part++) {
            int from = (int) (part * tokens.length / parts);
            int to = (int) ((part + 1) * tokens.length / parts);
            pieces.add(
                    Arrays.stream(tokens, from, to)
                            .mapToObj(
                                    token ->
                                            Scan.of(new TokenRange(token, token))
                                                    .withSlices(slices))
                            .iterator());
        }
        return pieces;
    }

    private static List<Iterator<Scan>> apart(List<Scan> scans) {
        List<Iterator<Scan>> pieces = new ArrayList<>();
        for (Scan scan : scans) {
            pieces.add(List.of(scan).iterator());
        }
        return pieces;
    }

    /** A tombstone limit needs one count, in order, to stop at the same row every time. */
    private static boolean isWorthSharing(QueryPlan plan, QueryOptions options) {
        boolean endsSoon =
                plan.limit <= SMALL_LIMIT
                        && plan.conditions.isEmpty()
                        && plan.where.rowRestriction() == null
                        && !plan.isTotal
                        && plan.select.groupBy().isEmpty();
        return options.threads() > 1 && !endsSoon && options.maxTombstones() == Long.MAX_VALUE;
    }

    /** An estimate of the uncompressed data that lies in a range. */
    static double bytesIn(List<SSTable> sstables, TokenRange range) {
        double bytes = 0;
        for (SSTable sstable : sstables) {
            double share = 1;
            if (!range.isAll()) {
                TokenRange held = sstable.tokens();
                share = held.overlaps(range) ? width(held.intersect(range)) / width(held) : 0;
            }
            bytes += share * (double) sstable.data().length();
        }
        return bytes;
    }

    private static int partsFor(Table table, TokenRange range, int threads) {
        double bytes = bytesIn(table.sstables(), range);
        long wanted = PIECE_BYTES / Math.min(4, 1 + (threads - 1) / THREADS_FOR_FULL_PIECES);
        long pieceBytes = Math.max(wanted, table.sstables().size() * BYTES_PER_SEEK);
        return (int) Math.max(1, Math.min(bytes / (double) pieceBytes, MAX_PIECES));
    }

    private static double width(TokenRange range) {
        return (double) range.last() - (double) range.first() + 1;
    }
}

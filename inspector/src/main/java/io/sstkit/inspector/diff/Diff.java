package io.sstkit.inspector.diff;

import io.sstkit.core.error.InvalidRequestException;
import io.sstkit.core.ring.Node;
import io.sstkit.core.ring.Placement;
import io.sstkit.core.row.RowCursor;
import io.sstkit.core.row.Scan;
import io.sstkit.core.token.TokenRange;
import io.sstkit.core.work.OrderedOutput;
import io.sstkit.core.work.OrderedOutput.Outlet;
import io.sstkit.format.sstable.MemoryBudget;
import io.sstkit.format.sstable.SSTable;
import io.sstkit.format.sstable.Table;
import io.sstkit.inspector.report.KeyText;
import io.sstkit.inspector.report.Ranges;
import io.sstkit.inspector.report.ReportJob;
import io.sstkit.inspector.report.Words;
import io.sstkit.table.CopyLocation;
import io.sstkit.table.SourceOptions;
import io.sstkit.table.TableSource;
import io.sstkit.table.catalog.Catalog;
import io.sstkit.table.purge.PurgePolicy;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Compares copies of a table, range by range on several threads, and streams what differs. */
public final class Diff {
    /** Cursors may take a third of the heap. */
    private static final int HEAP_SHARE = 3;

    private record Copy(String name, List<SSTable> sstables) {}

    /** Tokens, and the copies that should all hold them. */
    private record Stretch(TokenRange tokens, List<Copy> copies) {}

    private final ReportJob job;
    private final Table table;
    private final List<Copy> copies = new ArrayList<>();
    private final Agreement agreement;
    private final KeyText keys;

    /** Takes a job on a source from {@link #open}. */
    public Diff(ReportJob job) {
        this.job = job;
        this.table = job.table();
        PurgePolicy policy = job.policy(false);
        this.agreement = new Agreement(policy.now(), policy.gcBefore());
        this.keys = new KeyText(table);
        for (TableSource.Copy copy : job.source().copies()) {
            copies.add(new Copy(copy.name(), table.sstablesOf(copy.snapshot().sstables())));
        }
    }

    public static TableSource open(List<CopyLocation> copies, SourceOptions options) {
        if (copies.size() < 2) {
            throw new InvalidRequestException("Give at least two table directories to compare.");
        }
        return TableSource.openCopies(copies, options);
    }

    /**
     * Compares by the ring that is given, or else by the sources' own if keys have several owners
     * in it. With neither, all copies should hold the whole table.
     */
    public DiffSummary write(
            Catalog catalog, @Nullable Placement given, Consumer<String> warnings) {
        Placement ring =
                given != null
                        ? given
                        : catalog.placementOf(job.source())
                                .filter(it -> it.replicasOf(0).size() > 1)
                                .orElse(null);
        return ring == null
                ? write(List.of(new Stretch(TokenRange.ALL, copies)))
                : amongOwners(ring, warnings);
    }

    /** Compares each part of the ring among the nodes that own it. */
    private DiffSummary amongOwners(Placement placement, Consumer<String> warnings) {
        List<Node> nodes = job.source().nodesIn(placement);
        List<Stretch> stretches = new ArrayList<>();
        double leftOut = 0;
        for (Placement.Segment segment : placement.segments()) {
            List<Copy> owners = new ArrayList<>();
            for (int i = 0; i < nodes.size(); i++) {
                if (segment.replicas().contains(nodes.get(i))) {
                    owners.add(new Copy(nodes.get(i).address(), copies.get(i).sstables()));
                }
            }
            if (owners.size() >= 2) {
                stretches.add(new Stretch(segment.range(), owners));
            } else {
                leftOut += TokenRange.fractionIn(List.of(segment.range()));
            }
        }
        if (stretches.isEmpty()) {
            throw new InvalidRequestException(
                    "No two of these nodes own the same keys, so there is nothing to compare.\n"
                            + "Check the replication, or give more nodes.");
        }
        if (leftOut > 0) {
            warnings.accept(
                    Words.percent(leftOut)
                            + " of the ring was not compared: fewer than two of its owners were"
                            + " given.");
        }
        return write(stretches);
    }

    /** Writes the differences in the order of the stretches, which must be that of their tokens. */
    private DiffSummary write(List<Stretch> stretches) {
        // Threads that share too little memory spend their time on passes through scratch files.
        int threads = MemoryBudget.threadsToScan(table.sstables(), job.threads());
        List<Stretch> pieces = new ArrayList<>();
        for (TokenRange range : Ranges.toStream(table, threads)) {
            for (Stretch stretch : stretches) {
                if (stretch.tokens().overlaps(range)) {
                    pieces.add(new Stretch(stretch.tokens().intersect(range), stretch.copies()));
                }
            }
        }
        DiffSummary total = new DiffSummary();
        for (DropDifference drop : DropDifference.among(job.source())) {
            total.count(drop);
            job.println(job.isJson() ? drop.toJson() : drop.toText());
        }
        OrderedOutput.write(
                pieces,
                threads,
                (piece, outlet) -> total.add(compare(piece, threads, outlet)),
                job::write);
        return total;
    }

    private DiffSummary compare(Stretch piece, int threads, Outlet outlet) {
        List<String> names = piece.copies().stream().map(Copy::name).toList();
        long memory = Runtime.getRuntime().maxMemory() / HEAP_SHARE / threads / names.size();
        try (BoundedMerges merges = new BoundedMerges(table, memory)) {
            List<RowCursor> cursors = new ArrayList<>();
            for (Copy copy : piece.copies()) {
                cursors.add(merges.open(copy.sstables(), Scan.of(piece.tokens())));
            }
            return new Comparison(table, names, cursors, agreement, found -> print(found, outlet))
                    .run();
        }
    }

    private void print(Difference difference, Outlet outlet) {
        String text =
                job.isJson()
                        ? DifferenceJson.of(difference, keys)
                        : DifferenceText.of(difference, keys);
        outlet.buffer().writeUtf8(text + "\n");
        outlet.endRecord();
    }
}

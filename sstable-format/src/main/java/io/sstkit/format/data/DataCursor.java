package io.sstkit.format.data;

import io.sstkit.core.bytes.ByteWriter;
import io.sstkit.core.error.CorruptFileException;
import io.sstkit.core.error.MalformedValueException;
import io.sstkit.core.row.Partition;
import io.sstkit.core.row.Row;
import io.sstkit.core.row.RowCursor;
import io.sstkit.core.row.RowSieve;
import io.sstkit.core.row.StoredRun;
import io.sstkit.core.schema.TableSchema;
import io.sstkit.core.token.PartitionKey;
import io.sstkit.core.token.Partitioner;
import io.sstkit.core.token.TokenRange;
import io.sstkit.format.chunk.ChunkedFile;
import io.sstkit.format.row.RowDecoder;
import io.sstkit.format.row.RowLayout;
import io.sstkit.format.row.RowSkimmer;
import io.sstkit.format.row.RunCopier;
import io.sstkit.format.row.StoredValues;
import java.util.concurrent.atomic.LongAdder;
import org.jspecify.annotations.Nullable;

/** Reads a stream's partitions as they are stored, one after another. It does not own the file. */
public final class DataCursor implements RowCursor {
    /** A row is packed only if the window holds all of it. Most rows are shorter than this. */
    private static final int PACKING_LOOK_AHEAD = 512;

    /** A longer row that lies in two chunks is decoded. */
    private static final int SKIMMING_LOOK_AHEAD = 1024;

    private final DataReader in;
    private final StoredRun run;
    private final RowLayout layout;
    private final RowDecoder decoder;
    private final Partitioner partitioner;
    private final LongAdder bytesRead;
    private final Partition partition = new Partition();
    private final Row row = new Row();
    private final ByteWriter staticStore = new ByteWriter(0);
    private TokenRange tokens = TokenRange.ALL;
    private long partitionsLeft = Long.MAX_VALUE;
    private long previousToken = Long.MIN_VALUE;
    private long partitionPosition;
    private int lookAhead;
    private boolean inPartition;
    private boolean allLive;
    private @Nullable TableSchema checkedAgainst;
    private @Nullable RowSkimmer skimmer;

    /**
     * Starts at the beginning of the stream. Closing adds the bytes fetched to {@code bytesRead}.
     */
    public DataCursor(
            ChunkedFile file,
            RowLayout layout,
            Partitioner partitioner,
            int readAheadBytes,
            LongAdder bytesRead) {
        this.bytesRead = bytesRead;
        this.in = new DataReader(file, readAheadBytes);
        this.run = new StoredRun(in);
        this.layout = layout;
        this.decoder = new RowDecoder(layout);
        this.partitioner = partitioner;
    }

    /**
     * Starts over at the position of a partition. From there it passes over partitions below the
     * range, and ends above the range or after lending {@code maxPartitions}.
     */
    public DataCursor seek(long position, TokenRange range, long maxPartitions) {
        in.seek(position);
        tokens = range;
        partitionsLeft = maxPartitions;
        previousToken = Long.MIN_VALUE;
        inPartition = false;
        return this;
    }

    /** For rows that are only to be written again: see {@link RowDecoder#packing}. */
    public DataCursor packing() {
        decoder.packing();
        lookAhead = PACKING_LOOK_AHEAD;
        return this;
    }

    /** Makes a malformed value an error with its place, for data that no checksum vouches for. */
    public void checkValues(TableSchema schema) {
        checkedAgainst = schema;
    }

    /** Says that the statistics show no tombstone and no TTL, which lets a sieve skip more. */
    public void expectAllLive() {
        allLive = true;
    }

    /** Treats an item longer than this as damage, so that a bad length cannot exhaust memory. */
    public void limitItems(long maxBytes) {
        in.limitItems(maxBytes);
    }

    /** Moves to the position of an item of the current partition, or of that partition's end. */
    void seekItem(long position) {
        in.seek(position);
        inPartition = true;
    }

    /** Where the current partition starts. */
    public long partitionPosition() {
        return partitionPosition;
    }

    /** Where the current item starts. */
    public long itemPosition() {
        return in.markOffset();
    }

    /** Where the next item, or whatever else comes next, starts. */
    public long position() {
        return in.offset();
    }

    /** The error for a bad value in the current item, or in the head of the partition. */
    public CorruptFileException corrupt(MalformedValueException cause) {
        return in.corrupt(cause);
    }

    @Override
    public boolean nextPartition() {
        try {
            while (partitionsLeft > 0 && readPartitionStart()) {
                long token = partition.key().token();
                if (token > tokens.last()) {
                    break;
                }
                if (token >= tokens.first()) {
                    if (checkedAgainst != null) {
                        StoredValues.checkKey(checkedAgainst, partition.key());
                        StoredValues.checkItem(checkedAgainst, partition.staticRow());
                    }
                    partitionsLeft--;
                    return true;
                }
            }
        } catch (MalformedValueException e) {
            throw in.corrupt(e);
        }
        partitionsLeft = 0;
        inPartition = false;
        return false;
    }

    @Override
    public boolean nextPartition(RowSieve sieve) {
        RowSkimmer rows = skimmerFor(sieve);
        boolean found = nextPartition();
        while (found && rows != null && partition.isEmpty() && skimToEnd(rows)) {
            found = nextPartition();
        }
        if (rows != null) {
            rows.report();
        }
        return found;
    }

    @Override
    public boolean nextRow(RowSieve sieve) {
        RowSkimmer rows = skimmerFor(sieve);
        if (rows != null && inPartition) {
            skimToEnd(rows);
            rows.report();
        }
        return nextRow();
    }

    /** Null if every value has to be checked, which takes decoded rows. */
    private @Nullable RowSkimmer skimmerFor(RowSieve sieve) {
        if (checkedAgainst == null && (skimmer == null || !skimmer.isFor(sieve))) {
            skimmer = new RowSkimmer(layout, sieve, allLive);
        }
        return skimmer;
    }

    /** Passes over what rows it can, and returns whether it has passed the partition's end. */
    private boolean skimToEnd(RowSkimmer rows) {
        while (!rows.skim(in)) {
            in.mark();
            if (in.remaining() >= SKIMMING_LOOK_AHEAD || !in.hasMoreChunks()) {
                return false;
            }
            rows.report();
            in.fetchAhead(SKIMMING_LOOK_AHEAD);
        }
        inPartition = false;
        return true;
    }

    private boolean readPartitionStart() {
        while (inPartition) {
            in.mark();
            inPartition = decoder.skipItem(in, row);
        }
        if (in.isAtEnd()) {
            return false;
        }
        in.mark();
        partitionPosition = in.offset();
        do {
            readKey(partition.key());
            decoder.readHead(in, partition);
        } while (in.rewindIfMoved());
        // The static row must outlast the window, which moves on with the items.
        partition.staticRow().moveInto(staticStore);
        inPartition = true;
        return true;
    }

    private void readKey(PartitionKey key) {
        int length = in.readUnsignedShort();
        int offset = in.take(length);
        key.set(partitioner.token(in.array(), offset, length), in.array(), offset, length);
        if (key.token() < previousToken) {
            throw new MalformedValueException("the partition key " + key + " is out of order");
        }
        previousToken = key.token();
    }

    @Override
    public Partition partition() {
        return partition;
    }

    @Override
    public boolean nextRow() {
        try {
            while (inPartition) {
                if (in.shrinkIfIdle()) {
                    row.release();
                    decoder.release();
                }
                in.mark();
                if (in.remaining() < lookAhead) {
                    in.fetchAhead(lookAhead);
                }
                do {
                    inPartition = decoder.readItem(in, row);
                } while (in.rewindIfMoved());
                if (inPartition && !row.isEmpty()) {
                    if (checkedAgainst != null) {
                        StoredValues.checkItem(checkedAgainst, row);
                    }
                    return true;
                }
            }
            return false;
        } catch (MalformedValueException e) {
            throw in.corrupt(e);
        }
    }

    @Override
    public Row row() {
        return row;
    }

    @Override
    public @Nullable StoredRun run() {
        return checkedAgainst == null && RunCopier.mayStartAt(in) ? run.reset() : null;
    }

    @Override
    public void close() {
        bytesRead.add(in.takeBytesRead());
        in.release();
    }
}

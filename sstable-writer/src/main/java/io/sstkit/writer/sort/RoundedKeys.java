package io.sstkit.writer.sort;

import io.sstkit.core.bytes.ByteReader;
import io.sstkit.core.bytes.ByteWriter;
import io.sstkit.core.bytes.Bytes;
import io.sstkit.core.cqltype.Roundings;
import io.sstkit.core.cqltype.Spelling;
import io.sstkit.core.display.Printable;
import io.sstkit.core.display.ShellWords;
import io.sstkit.core.error.SstkitException;
import io.sstkit.core.row.Clustering;
import io.sstkit.core.row.Row;
import io.sstkit.core.schema.Column;
import io.sstkit.core.schema.PartitionKeys;
import io.sstkit.core.schema.TableSchema;
import io.sstkit.core.token.Murmur3;
import io.sstkit.format.row.RowDecoder;
import io.sstkit.storage.Folder;
import io.sstkit.storage.ReadableFile;
import io.sstkit.storage.WritableFile;
import io.sstkit.writer.mutation.Mutation;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.StringJoiner;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Stops a sort in which different keys are rounded to the same one, as 10:00:00.0001 and
 * 10:00:00.0002 are in a timestamp. The later record would replace the earlier.
 *
 * <p>It remembers what each row's key has lost, in two hash tables. When the newer is full and may
 * not grow, the older is spilled. If the first thousand keys have lost nothing, it does no more
 * until a batch has a rounded key.
 */
final class RoundedKeys implements AutoCloseable {
    /** The bits that hold what a key has lost. */
    private static final long LOST = (1 << 20) - 1;

    private static final int FIRST_LENGTH = 1 << 12;
    private static final int MAX_SHOWN = 80;
    private static final int ALWAYS_COMPARED = 1000;
    private static final String SPILL = "rounded-keys";

    /** In longs. Half of a table is empty, so hardly any key lies further from its own slot. */
    private static final int MAX_PROBE = 256;

    /**
     * Which entries of a batch have a rounded key. Each note is four ints: from, to, lost, column.
     */
    static final class Notes {
        private static final int SIZE = 4 * Integer.BYTES;

        private final Column[] columns;
        private final ByteWriter notes = new ByteWriter(SIZE);
        private boolean hasRounding;

        Notes(TableSchema schema) {
            columns =
                    keyOf(schema)
                            .filter(key -> Roundings.arePossibleIn(key.type()))
                            .toArray(Column[]::new);
        }

        /**
         * A deletion may name a row by its rounded key, so one that has lost nothing gets a note
         * too.
         */
        void add(Mutation mutation, boolean isDeletion, int from, int to) {
            int lost = 0;
            int column = 0;
            for (int i = 0; i < columns.length; i++) {
                int rounding = mutation.roundingOf(columns[i]);
                if (rounding != 0) {
                    lost = (int) (1 + Math.floorMod(31L * lost + rounding, LOST));
                    column = i;
                }
            }
            if (lost != 0 || (isDeletion && columns.length > 0)) {
                hasRounding |= lost != 0;
                notes.writeInt(from);
                notes.writeInt(to);
                notes.writeInt(lost);
                notes.writeInt(column);
            }
        }

        /** Forgets those of the entries from that position on. */
        void truncate(int position) {
            int count = position == 0 ? 0 : count();
            while (count > 0 && field(count - 1, 0) >= position) {
                count--;
            }
            notes.setSize(count * SIZE);
        }

        private int count() {
            return notes.size() / SIZE;
        }

        private int field(int note, int index) {
            return Bytes.getInt(notes.array(), note * SIZE + index * Integer.BYTES);
        }
    }

    private final SortContext context;
    private final long maxLength;
    private final Supplier<Folder> scratch;
    private final Murmur3 murmur = new Murmur3();

    /** A slot is two longs: the key's hash, and more of it with what the key has lost. */
    private long[] newer = {};

    private long[] older = new long[2];
    private int used;
    private @Nullable Column lastRounded;
    private @Nullable WritableFile spilled;
    private boolean isFinished;

    RoundedKeys(SortContext context, long memory, Supplier<Folder> scratch) {
        this.scratch = scratch;
        this.context = context;
        this.maxLength = Math.min(1 << 28, memory / 2 / Long.BYTES);
    }

    void check(MutationBatch batch) {
        Notes notes = batch.roundings;
        if (lastRounded == null
                && !notes.hasRounding
                && (notes.columns.length == 0 || used >= ALWAYS_COMPARED)) {
            return;
        }
        byte[] bytes = batch.entries.array();
        int note = 0;
        for (int entry = 0; entry < batch.entries.size(); entry += Entries.size(bytes, entry)) {
            while (note < notes.count() && notes.field(note, 1) <= entry) {
                note++;
            }
            boolean isNoted = note < notes.count() && notes.field(note, 0) <= entry;
            int lost = isNoted ? notes.field(note, 2) : 0;
            lastRounded = lost == 0 ? lastRounded : notes.columns[notes.field(note, 3)];
            if (Entries.sortKeySize(bytes, entry) > 0 && (lost != 0 || !isNoted)) {
                int key = Entries.key(entry);
                murmur.hash(bytes, key, Entries.body(bytes, entry) - key);
                if (!add(murmur.first() | Long.MIN_VALUE, (murmur.second() & ~LOST) | lost)) {
                    throw collision(": " + keyOf(bytes, entry));
                }
            }
        }
    }

    /** Returns false if that key is known to have lost something else. */
    private boolean add(long hash, long rest) {
        if (4 * used >= newer.length) {
            makeRoom();
        }
        int slot = slotOf(hash, newer);
        boolean isNew = newer[slot] == 0;
        long[] table = isNew ? older : newer;
        int known = isNew ? slotOf(hash, older) : slot;
        long difference = table[known] == 0 ? 0 : table[known + 1] ^ rest;
        used += isNew ? 1 : 0;
        newer[slot] = hash;
        newer[slot + 1] = rest;
        return difference == 0 || (difference & ~LOST) != 0;
    }

    private static int slotOf(long hash, long[] table) {
        int slot = (int) hash & (table.length - 2);
        while (table[slot] != 0 && table[slot] != hash) {
            slot = (slot + 2) & (table.length - 1);
        }
        return slot;
    }

    private void makeRoom() {
        long[] full = newer;
        if (full.length > 0 && 2L * full.length > maxLength) {
            if (older.length == full.length && !isFinished) {
                spill(older);
            }
            older = full;
            newer = new long[full.length];
            used = 0;
            return;
        }
        newer = new long[Math.max(FIRST_LENGTH, 2 * full.length)];
        for (int slot = 0; slot < full.length; slot += 2) {
            if (full[slot] != 0) {
                System.arraycopy(full, slot, newer, slotOf(full[slot], newer), 2);
            }
        }
    }

    private void spill(long[] table) {
        spilled = spilled == null ? scratch.get().create(SPILL) : spilled;
        ByteBuffer block = ByteBuffer.allocate(FIRST_LENGTH * Long.BYTES);
        for (int at = 0; at < table.length; at += FIRST_LENGTH) {
            block.asLongBuffer().put(table, at, FIRST_LENGTH);
            spilled.write(block.array(), 0, block.capacity());
        }
    }

    /**
     * Compares the keys that were too far apart to be in memory together. A key has about the same
     * slot in every spilled table. So reading the tables side by side brings equal keys together.
     */
    void finish() {
        if (spilled == null || isFinished) {
            return;
        }
        isFinished = true;
        spill(older);
        spill(newer);
        int length = newer.length;
        long tables = spilled.position() / Long.BYTES / length;
        spilled.close();
        int step =
                (int) Math.max(2, Math.min(FIRST_LENGTH, Long.highestOneBit(length / 4 / tables)));
        byte[] block = new byte[step * Long.BYTES];
        try (ReadableFile file = scratch.get().open(SPILL)) {
            // The keys of the last slots may lie in the first, which are therefore read again.
            for (int slot = 0; slot < length + MAX_PROBE; slot += step) {
                for (long table = 0; table < tables; table++) {
                    file.read(
                            (table * length + slot % length) * Long.BYTES, block, 0, block.length);
                    addAgain(block);
                }
            }
        }
    }

    private void addAgain(byte[] slots) {
        for (int at = 0; at < slots.length; at += 2 * Long.BYTES) {
            // Neighbours share their low bits, so other bits must choose the new slot.
            long hash = Long.rotateLeft(Bytes.getLong(slots, at), Integer.SIZE);
            if (hash != 0 && !add(hash, Bytes.getLong(slots, at + Long.BYTES))) {
                throw collision("");
            }
        }
    }

    @Override
    public void close() {
        if (spilled != null) {
            spilled.close();
            scratch.get().delete(SPILL);
        }
    }

    private String keyOf(byte[] bytes, int entry) {
        List<byte[]> values =
                new ArrayList<>(
                        PartitionKeys.split(
                                context.schema,
                                bytes,
                                Entries.key(entry),
                                Entries.keySize(bytes, entry)));
        Row row = new Row();
        int body = Entries.body(bytes, entry);
        new RowDecoder(context.layout)
                .readItem(
                        new ByteReader(bytes, body, entry + Entries.size(bytes, entry) - body),
                        row);
        Clustering place = row.clustering();
        for (int i = 0; i < place.size(); i++) {
            values.add(Bytes.copy(place.bytes(), place.offset(i), place.length(i)));
        }
        List<Column> columns = keyOf(context.schema).toList();
        StringJoiner key = new StringJoiner(" AND ");
        for (int i = 0; i < values.size(); i++) {
            String value =
                    columns.get(i)
                            .type()
                            .format(Spelling.LITERAL, values.get(i), 0, values.get(i).length);
            key.add(
                    columns.get(i).cqlName()
                            + " = "
                            + value.substring(0, Math.min(value.length(), MAX_SHOWN)));
        }
        return Printable.line(key.toString());
    }

    private SstkitException collision(String example) {
        Column rounded = Objects.requireNonNull(lastRounded);
        String name = rounded.cqlName();
        return new SstkitException(
                "Records with different keys would become one row of "
                        + context.schema.cqlName()
                        + ", since a "
                        + rounded.type()
                        + " cannot hold all digits of "
                        + name
                        + example
                        + ". Nothing more was published.\nTo keep them apart, give "
                        + name
                        + " the type text or bigint, or add a column to the key. To let the later one win, round it first, as with --set "
                        + ShellWords.quote(name + " = " + name)
                        + ".");
    }

    private static Stream<Column> keyOf(TableSchema schema) {
        return Stream.concat(schema.partitionKey().stream(), schema.clustering().stream());
    }
}

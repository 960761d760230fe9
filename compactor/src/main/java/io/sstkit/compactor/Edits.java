package io.sstkit.compactor;

import static io.sstkit.core.error.InvalidRequestException.oneOf;

import io.sstkit.compactor.edit.Surgery;
import io.sstkit.compactor.filter.RowSelection;
import io.sstkit.compactor.filter.Sample;
import io.sstkit.compactor.reshape.Reshape;
import io.sstkit.compactor.time.TtlChange;
import io.sstkit.compactor.time.WriteTimeFix;
import io.sstkit.core.api.Internal;
import io.sstkit.core.error.InvalidRequestException;
import io.sstkit.core.error.MalformedValueException;
import io.sstkit.core.row.Times;
import io.sstkit.core.token.Partitioner;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a {@link Rewriter} changes. All else stays as it is: values, write times, TTLs and
 * tombstones. Each method changes this object and returns it.
 *
 * <p>Whatever the order of the calls, write times are fixed first, then rows are chosen, then TTLs
 * are set, and then values and the schema change. Conditions and expressions read the old table.
 */
@SuppressWarnings({"InvalidBlockTag", "exports"}) // For the internal members.
public final class Edits {
    private enum OnMissingKey {
        STOP,
        SKIP
    }

    private final List<RowSelection> selections = new ArrayList<>();
    private final List<String> assignments = new ArrayList<>();
    private @Nullable Instant asOf;
    private @Nullable Sample sample;
    private @Nullable Integer ttl;
    private boolean fixesWriteTimes;
    private boolean isOnlyCopy;
    private @Nullable String schema;
    private @Nullable Partitioner partitioner;
    private Reshape.OnCollision onCollision = Reshape.OnCollision.STOP;
    private boolean skipsMissingKeys;

    /** Starts with the defaults. */
    public Edits() {}

    /** Ignores the writes and deletions with a later write time. */
    public Edits asOf(Instant instant) {
        asOf = instant;
        return this;
    }

    /** Keeps only the rows that pass a CQL condition, and any others given. */
    public Edits where(String condition) {
        return select(true, "--where", condition, false);
    }

    /** Removes the rows that pass a CQL condition, with all their older versions. */
    public Edits drop(String condition) {
        return select(false, "--drop", condition, false);
    }

    /** Keeps only the keys in this CSV text, which has one on each line. */
    public Edits whereKeys(String csv) {
        return select(true, "--where-keys", csv, true);
    }

    /** Removes the keys in this CSV text, which has one on each line. */
    public Edits dropKeys(String csv) {
        return select(false, "--drop-keys", csv, true);
    }

    private Edits select(boolean keeps, String origin, String text, boolean isKeyFile) {
        selections.add(new RowSelection(keeps, origin, text, isKeyFile, Instant.EPOCH));
        return this;
    }

    /** Keeps this share of the partitions, such as 0.01: the same keys in every table. */
    public Edits sample(double fraction) {
        sample = new Sample(fraction);
        return this;
    }

    /** Gives a column new values, as in {@code email = mask_inner(email, 1, 4)}. */
    public Edits set(String assignment) {
        assignments.add(assignment);
        return this;
    }

    /** Has all live data expire this long from now; 0 for never. */
    public Edits ttl(int seconds) {
        ttl = (int) InvalidRequestException.within("The TTL", seconds, 0, Times.MAX_TTL);
        return this;
    }

    /** Rescales write times in other units, and brings future ones down to the present. */
    public Edits fixWriteTimes() {
        fixesWriteTimes = true;
        return this;
    }

    /**
     * Says that the result will meet no other replica's files, so future times can be fixed in
     * these alone.
     */
    public Edits onlyCopy() {
        isOnlyCopy = true;
        return this;
    }

    /** Writes the table that this CQL defines. Columns are matched by name, or by {@link #set}. */
    public Edits toSchema(String cql) {
        schema = cql;
        return this;
    }

    /** Writes for another partitioner, such as {@code Murmur3Partitioner}. */
    public Edits partitioner(String name) {
        try {
            partitioner = Partitioner.named(name);
        } catch (MalformedValueException e) {
            throw new InvalidRequestException("--partitioner: " + e.getMessage() + ".", e);
        }
        return this;
    }

    /** For rows that get the same new key: {@code stop}, {@code newest} or {@code merge}. */
    public Edits onCollision(String rule) {
        onCollision = oneOf("--on-collision", rule, List.of(Reshape.OnCollision.values()));
        return this;
    }

    /** For rows that lack a part of the new key: {@code stop} or {@code skip}. */
    public Edits onMissingKey(String rule) {
        skipsMissingKeys =
                oneOf("--on-missing-key", rule, List.of(OnMissingKey.values()))
                        == OnMissingKey.SKIP;
        return this;
    }

    /**
     * These edits, made at a moment.
     *
     * @hidden
     */
    @Internal
    public Surgery at(Instant now) {
        boolean reshapes = schema != null || partitioner != null || !assignments.isEmpty();
        return new Surgery(
                now,
                asOf,
                fixesWriteTimes ? new WriteTimeFix(Times.toMicrosClamped(now)) : null,
                isOnlyCopy,
                sample,
                selections.stream().map(selection -> selection.at(now)).toList(),
                ttl == null ? null : new TtlChange(ttl, now),
                reshapes
                        ? new Reshape(
                                schema,
                                assignments,
                                partitioner,
                                onCollision,
                                skipsMissingKeys,
                                now)
                        : null);
    }
}

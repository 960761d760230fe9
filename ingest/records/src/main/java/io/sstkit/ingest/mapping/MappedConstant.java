package io.sstkit.ingest.mapping;

import io.sstkit.core.bytes.ByteWriter;
import io.sstkit.core.bytes.Bytes;
import io.sstkit.core.cqltype.JavaValues;
import io.sstkit.core.cqltype.TextOptions;
import io.sstkit.core.error.InvalidRequestException;
import io.sstkit.core.error.MalformedValueException;
import io.sstkit.core.row.Times;
import io.sstkit.core.text.Utf8;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneId;
import java.util.UUID;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/** A value that a mapping gives to every record. */
final class MappedConstant {

    final FieldTarget target;
    private final byte[] value;

    /** Time UUIDs must differ between records, so each record gets its own second half. */
    private final boolean isFreshUuid;

    /** Null unless the value is {@code now()}. */
    private final @Nullable ZoneId zone;

    private MappedConstant(
            FieldTarget target, byte[] value, boolean isFreshUuid, @Nullable ZoneId zone) {
        this.zone = zone;
        this.target = target;
        this.value = value;
        this.isFreshUuid = isFreshUuid;
    }

    static MappedConstant of(
            Mapping.Source source, FieldTarget target, TextOptions options, Instant now) {
        try {
            if (source instanceof Mapping.Literal literal) {
                byte[] text = Utf8.encode(literal.cql());
                ByteWriter value = new ByteWriter();
                target.type().parseLiteral(text, 0, text.length, options, value);
                return new MappedConstant(target, value.toByteArray(), false, null);
            }
            Object value = timeFor(target, now, options.timeZone());
            return new MappedConstant(
                    target,
                    JavaValues.toBytes(target.type(), value),
                    value instanceof UUID,
                    options.timeZone());
        } catch (MalformedValueException e) {
            throw new InvalidRequestException(
                    "in the mapping, " + target.explain(e).getMessage(), e);
        }
    }

    private static Object timeFor(FieldTarget target, Instant now, ZoneId zone) {
        return switch (target.type().kind()) {
            case UUID, TIMEUUID -> new UUID(Times.toUuidHighBits(Times.toMicros(now)), 0);
            case DATE -> LocalDate.ofInstant(now, zone);
            case TIME -> LocalTime.ofInstant(now, zone);
            default -> target.role() == Mapping.Role.WRITE_TIME ? Times.toMicros(now) : now;
        };
    }

    void putInto(MutationBuilder draft) {
        ByteWriter values = draft.values();
        int start = values.size();
        if (zone == null || draft.moment == 0) {
            values.write(value);
        } else {
            Instant moment = Times.ofMicros(draft.moment);
            JavaValues.write(target.type(), timeFor(target, moment, zone), values);
        }
        if (isFreshUuid) {
            long rest =
                    draft.moment == 0 ? ThreadLocalRandom.current().nextLong() >>> 2 : draft.origin;
            Bytes.putLong(values.array(), start + Long.BYTES, rest | Long.MIN_VALUE);
        }
        target.put(start, draft);
    }
}

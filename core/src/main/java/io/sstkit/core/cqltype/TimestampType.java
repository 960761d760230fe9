package io.sstkit.core.cqltype;

import io.sstkit.core.bytes.ByteWriter;
import io.sstkit.core.bytes.Bytes;
import io.sstkit.core.text.Ascii;
import io.sstkit.core.text.IsoTimes;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Locale;

/** timestamp: i64 milliseconds since 1970. The legacy DateType orders them as unsigned. */
final class TimestampType extends ScalarType {
    /** 0001-01-01. Cassandra prints an earlier year as its number BC, with nothing to say so. */
    private static final long COMMON_ERA = -62_135_596_800_000L;

    private final long orderFlip;

    TimestampType(Kind kind, String name) {
        super(kind, name, Long.BYTES, Long.BYTES, Quoted.IN_JSON_AND_CQL);
        orderFlip = kind == Kind.LEGACY_DATE ? Long.MIN_VALUE : 0;
    }

    @Override
    int compareValues(byte[] a, int aOff, int aLen, byte[] b, int bOff, int bLen) {
        return Long.compare(prefixOf(a, aOff, aLen), prefixOf(b, bOff, bLen));
    }

    @Override
    long prefixOf(byte[] bytes, int off, int len) {
        return Bytes.getLong(bytes, off) ^ orderFlip;
    }

    @Override
    void writeForm(byte[] bytes, int off, int len, ByteWriter out) {
        out.writeLong(prefixOf(bytes, off, len) ^ Long.MIN_VALUE);
    }

    @Override
    void parseValue(byte[] text, int off, int len, TextOptions options, ByteWriter out) {
        out.writeLong(options.times().parseTimestamp(text, off, len, out));
    }

    @Override
    void spellBare(Spelling spelling, byte[] bytes, int off, int len, ByteWriter out) {
        long millis = Bytes.getLong(bytes, off);
        char separator = spelling.isJson() ? ' ' : 'T';
        if (millis < COMMON_ERA && spelling.isCassandras()) {
            String pattern = "yyyy-MM-dd'" + separator + "'HH:mm:ss.SSSX";
            Ascii.write(
                    Instant.ofEpochMilli(millis)
                            .atOffset(ZoneOffset.UTC)
                            .format(DateTimeFormatter.ofPattern(pattern, Locale.ROOT)),
                    out);
        } else {
            IsoTimes.writeTimestamp(millis, separator, out);
        }
    }
}

package io.sstkit.inspector.dump;

import io.sstkit.core.bytes.ByteWriter;
import io.sstkit.core.bytes.Bytes;
import io.sstkit.core.text.IsoTimes;
import io.sstkit.core.text.Numbers;

/**
 * Writes times as JSON strings: raw, or as {@link java.time.Instant} spells them. Neighbouring
 * times mostly share their minute, so the text of the last one is kept.
 */
final class TimePrinter {
    private static final int MICROS_PER_SECOND = 1_000_000;
    private static final long MICROS_PER_MINUTE = 60L * MICROS_PER_SECOND;
    private static final int AFTER_THE_MINUTE = "00.000Z".length();

    private final boolean raw;
    private final ByteWriter out;
    private final ByteWriter upToMinute = new ByteWriter(32);
    private long minute = Long.MIN_VALUE;

    TimePrinter(boolean raw, ByteWriter out) {
        this.raw = raw;
        this.out = out;
    }

    void micros(long micros) {
        if (raw) {
            number(micros);
        } else {
            iso(micros);
        }
    }

    void seconds(long seconds) {
        if (raw) {
            number(seconds);
        } else {
            iso(seconds * MICROS_PER_SECOND);
        }
    }

    private void number(long time) {
        out.writeByte('"');
        Numbers.writeLong(time, out);
        out.writeByte('"');
    }

    private void iso(long micros) {
        if (Math.floorDiv(micros, MICROS_PER_MINUTE) != minute) {
            enterMinuteOf(micros);
        }
        long ofMinute = micros - minute * MICROS_PER_MINUTE;
        out.write(upToMinute);
        long digits = Numbers.eightDigits(ofMinute);
        int fraction = (int) ofMinute % MICROS_PER_SECOND;
        int at = out.size();
        int end = at + (fraction == 0 ? 2 : fraction % 1000 == 0 ? 6 : 9);
        byte[] text = out.reserve(2 * Long.BYTES);
        Bytes.putLong(text, at, digits);
        Bytes.putLong(text, at + 2, (long) '.' << 56 | digits << 16 >>> 8);
        Bytes.putShort(text, end, 'Z' << 8 | '"');
        out.setSize(end + 2);
    }

    private void enterMinuteOf(long micros) {
        minute = Math.floorDiv(micros, MICROS_PER_MINUTE);
        upToMinute.clear();
        upToMinute.writeByte('"');
        IsoTimes.writeTimestamp(Math.floorDiv(micros, 1000), 'T', upToMinute);
        upToMinute.setSize(upToMinute.size() - AFTER_THE_MINUTE);
    }
}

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
            iso(Math.floorDiv(micros, MICROS_PER_SECOND), Math.floorMod(micros, MICROS_PER_SECOND));
        }
    }

    void seconds(long seconds) {
        if (raw) {
            number(seconds);
        } else {
            iso(seconds, 0);
        }
    }

    private void number(long time) {
        out.writeByte('"');
        Numbers.writeLong(time, out);
        out.writeByte('"');
    }

    private void iso(long seconds, int micros) {
        if (Math.floorDiv(seconds, 60) != minute) {
            minute = Math.floorDiv(seconds, 60);
            upToMinute.clear();
            upToMinute.writeByte('"');
            IsoTimes.writeTimestamp(1000 * seconds, 'T', upToMinute);
            upToMinute.setSize(upToMinute.size() - AFTER_THE_MINUTE);
        }
        out.write(upToMinute);
        // All eight digits are worked out at once, and then the point is put in among them.
        int at = out.size();
        Numbers.writePadded((seconds - 60 * minute) * MICROS_PER_SECOND + micros, 8, out);
        byte[] text = out.reserve(Long.BYTES);
        Bytes.putLong(text, at + 3, Bytes.getLong(text, at) << 16);
        text[at + 2] = '.';
        out.setSize(at + (micros == 0 ? 2 : micros % 1000 == 0 ? 6 : 9));
        out.writeShort('Z' << 8 | '"');
    }
}

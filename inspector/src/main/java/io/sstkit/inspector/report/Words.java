package io.sstkit.inspector.report;

import io.sstkit.core.display.JsonObject;
import io.sstkit.core.row.Times;
import io.sstkit.format.statistics.Lineage;
import java.time.Instant;
import java.util.Locale;
import java.util.function.ToLongFunction;

/** How reports spell constants, shares and times. */
public final class Words {
    private Words() {}

    /** Such as "static row". */
    public static String of(Enum<?> constant) {
        return jsonName(constant).replace('_', ' ');
    }

    /** Such as "static_row". */
    public static String jsonName(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT);
    }

    /** An object with a member for each constant. */
    public static <E extends Enum<E>> JsonObject jsonByName(
            E[] constants, ToLongFunction<E> count) {
        JsonObject json = new JsonObject();
        for (E constant : constants) {
            json.put(jsonName(constant), count.applyAsLong(constant));
        }
        return json;
    }

    /** Such as "12.5%", for a share from 0 to 1. */
    public static String percent(double share) {
        long tenths = Math.round(share * 1000);
        return tenths == 0 && share > 0 ? "<0.1%" : tenths / 10 + "." + tenths % 10 + "%";
    }

    /** Whether an SSTable is repaired: "yes", "no" or "pending". */
    public static String repaired(Lineage lineage) {
        return lineage.isRepaired() ? "yes" : lineage.pendingRepair() != null ? "pending" : "no";
    }

    /** A local time as an ISO instant, or "never". */
    public static String second(long localTime) {
        return localTime == Times.NEVER ? "never" : Instant.ofEpochSecond(localTime).toString();
    }

    /** A write time as an ISO instant, and as it is stored. */
    public static String timestamp(long micros) {
        return Times.ofMicros(micros) + " (" + micros + ")";
    }
}

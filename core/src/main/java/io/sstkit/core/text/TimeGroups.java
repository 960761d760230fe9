package io.sstkit.core.text;

import java.time.LocalTime;
import java.util.Objects;
import java.util.regex.Matcher;

/** Reads the named groups of a pattern for dates and times. A group that is absent counts as 0. */
public final class TimeGroups {
    private TimeGroups() {}

    public static int number(Matcher parts, String group) {
        return Integer.parseInt(Objects.toString(parts.group(group), "0"));
    }

    /** The time within an hour that the groups minute, second and fraction give. */
    public static LocalTime clock(int hour, Matcher parts) {
        String nanos =
                (Objects.toString(parts.group("fraction"), "") + "000000000").substring(0, 9);
        return LocalTime.of(
                hour, number(parts, "minute"), number(parts, "second"), Integer.parseInt(nanos));
    }
}

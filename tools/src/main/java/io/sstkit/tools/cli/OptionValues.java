package io.sstkit.tools.cli;

import io.sstkit.core.display.Human;
import io.sstkit.core.error.InvalidRequestException;

/** Words the refusal of an option's value. */
public final class OptionValues {
    private OptionValues() {}

    /** {@code expected} completes "but must be". */
    public static InvalidRequestException refusal(String option, String given, String expected) {
        return new InvalidRequestException(
                option + " is '" + given + "', but must be " + expected + ".");
    }

    /** Returns the size, unless it is so small that its unit must have been forgotten. */
    static long sizeOfAtLeast(String option, long bytes, long least, String example) {
        if (bytes < least) {
            throw new InvalidRequestException(
                    option
                            + " is "
                            + Human.bytes(bytes)
                            + ", which is too little. Give a size with its unit, such as "
                            + example
                            + ".");
        }
        return bytes;
    }
}

package io.sstkit.tools.cli;

import io.sstkit.core.display.Human;
import io.sstkit.core.error.InvalidRequestException;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;

/** Reads sizes such as 4096, 256M, 1.5GB or 64KiB into bytes. As in Cassandra, K is 1024. */
public final class SizeConverter implements ITypeConverter<Long> {
    @Override
    public Long convert(String text) {
        Quantity size = Quantity.parse(text);
        int shift =
                switch (size.unit()) {
                    case "", "b" -> 0;
                    case "k", "kb", "kib" -> 10;
                    case "m", "mb", "mib" -> 20;
                    case "g", "gb", "gib" -> 30;
                    case "t", "tb", "tib" -> 40;
                    default -> throw refusal(text);
                };
        return size.times(1L << shift).orElseThrow(() -> refusal(text));
    }

    /** Returns the size. Refuses one that is so small that its unit must have been forgotten. */
    static long atLeast(String option, long bytes, long least, String example) {
        if (bytes < least) {
            throw new InvalidRequestException(
                    "%s is %s, which is too little. Give a size with its unit, such as %s."
                            .formatted(option, Human.bytes(bytes), example));
        }
        return bytes;
    }

    private static TypeConversionException refusal(String text) {
        return new TypeConversionException("'" + text + "' is not a size, such as 256M or 2G");
    }
}

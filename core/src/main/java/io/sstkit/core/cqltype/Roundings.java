package io.sstkit.core.cqltype;

import io.sstkit.core.bytes.ByteWriter;
import io.sstkit.core.cqltype.CqlType.Kind;
import java.math.BigDecimal;
import java.util.stream.IntStream;

/** The types that round what they are given. See {@link ByteWriter#noteRounding}. */
public final class Roundings {
    private Roundings() {}

    public static boolean arePossibleIn(CqlType type) {
        return type.contains(Kind.TIMESTAMP)
                || type.contains(Kind.FLOAT)
                || type.contains(Kind.DOUBLE);
    }

    /**
     * Notes what a float or double that is about to be parsed will lose of its text. That is too
     * slow for every number, so parsing leaves it to those who read a key.
     */
    public static void noteOfNumber(
            CqlType type, byte[] text, int off, int len, TextOptions options, ByteWriter out) {
        ByteWriter parsed = new ByteWriter(32);
        type.parse(text, off, len, options, parsed);
        double held =
                parsed.size() == 0
                        ? Double.NaN
                        : FloatingType.decode(parsed.array(), 0, parsed.size());
        if (Double.isFinite(held) && !isHexadecimal(text, off, len)) {
            ByteWriter decimal = new ByteWriter();
            Types.DECIMAL.parse(text, off, len, options, decimal);
            BigDecimal given =
                    new ValueSource()
                            .open(Types.DECIMAL, decimal.array(), 0, decimal.size())
                            .asDecimal();
            String shortest = type.format(Spelling.TEXT, parsed.array(), 0, parsed.size());
            if (given.compareTo(new BigDecimal(shortest)) != 0) {
                out.noteRounding(given.stripTrailingZeros().hashCode());
            }
        }
    }

    private static boolean isHexadecimal(byte[] text, int off, int len) {
        return IntStream.range(off, off + len).anyMatch(at -> (text[at] | 0x20) == 'x');
    }
}

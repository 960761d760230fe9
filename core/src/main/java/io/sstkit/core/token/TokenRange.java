package io.sstkit.core.token;

import java.io.Serializable;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;

/**
 * The tokens from {@code first} to {@code last}, both included. It is never empty and never wraps.
 */
public record TokenRange(long first, long last) implements Serializable {
    public static final TokenRange ALL = new TokenRange(Long.MIN_VALUE, Long.MAX_VALUE);

    public TokenRange {
        if (first > last) {
            throw new IllegalArgumentException("no token lies from " + first + " to " + last);
        }
    }

    /** The part of all tokens that ranges which do not overlap cover, from 0 to 1. */
    public static double fractionIn(List<TokenRange> ranges) {
        double tokens = 0;
        for (TokenRange range : ranges) {
            tokens += (double) range.last - (double) range.first;
        }
        return tokens / 0x1p64;
    }

    public boolean isAll() {
        return first == Long.MIN_VALUE && last == Long.MAX_VALUE;
    }

    public boolean contains(long token) {
        return first <= token && token <= last;
    }

    public boolean overlaps(TokenRange other) {
        return first <= other.last && other.first <= last;
    }

    /** What two overlapping ranges have in common. */
    public TokenRange intersect(TokenRange other) {
        return new TokenRange(Math.max(first, other.first), Math.min(last, other.last));
    }

    /** The smallest range that holds both. */
    public TokenRange span(TokenRange other) {
        return new TokenRange(Math.min(first, other.first), Math.max(last, other.last));
    }

    /** Cuts this range into consecutive ones of equal width; fewer if it has too few tokens. */
    public List<TokenRange> split(int parts) {
        BigInteger start = BigInteger.valueOf(first);
        BigInteger width = BigInteger.valueOf(last).subtract(start).add(BigInteger.ONE);
        BigInteger count = width.min(BigInteger.valueOf(parts));
        List<TokenRange> ranges = new ArrayList<>();
        long from = first;
        for (int part = 1; part <= count.intValue(); part++) {
            long next =
                    start.add(width.multiply(BigInteger.valueOf(part)).divide(count)).longValue();
            ranges.add(new TokenRange(from, next - 1));
            from = next;
        }
        return ranges;
    }
}

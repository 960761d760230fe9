package io.sstkit.conformance.benchmark;

import java.math.BigDecimal;
import java.util.function.BiPredicate;

/**
 * A claim about sstkit's measurement and the baseline's, in that order.
 *
 * @param isSpeedUp whether it claims that sstkit is so many times faster
 */
record Target(String claim, boolean isSpeedUp, BiPredicate<Measurement, Measurement> test) {
    private Target(String claim, BiPredicate<Measurement, Measurement> test) {
        this(claim, false, test);
    }

    static Target faster(double ratio) {
        return new Target(
                plain(ratio) + "x",
                true,
                (ours, theirs) -> theirs.seconds() >= ratio * ours.seconds());
    }

    static Target atMostTimesAsLong(double ratio) {
        return new Target(
                "at most " + plain(ratio) + " times as long",
                (ours, theirs) -> ours.seconds() <= ratio * theirs.seconds());
    }

    static Target outputWithinPercent(int percent) {
        return new Target(
                "size +" + percent + "%",
                (ours, theirs) ->
                        ours.outputBytes() * 100 <= theirs.outputBytes() * (100 + percent));
    }

    static Target memoryWithinPercent(int percent) {
        return new Target(
                "memory +" + percent + "%",
                (ours, theirs) ->
                        ours.peakBytes() > 0
                                && ours.peakBytes() * 100 <= theirs.peakBytes() * (100 + percent));
    }

    static Target residentUnderMib(long mib) {
        return new Target(
                "under " + mib + " MiB",
                (ours, theirs) -> ours.peakBytes() > 0 && ours.peakBytes() < mib << 20);
    }

    private static String plain(double number) {
        return BigDecimal.valueOf(number).stripTrailingZeros().toPlainString();
    }
}

package io.sstkit.conformance.benchmark;

import java.math.BigDecimal;
import java.util.function.Predicate;

/**
 * A claim about the figures of a scenario.
 *
 * @param isOfTheMean whether it is about the geometric mean of the scenario's group instead
 */
record Target(String claim, boolean isOfTheMean, Predicate<Figures> test) {
    private Target(String claim, Predicate<Figures> test) {
        this(claim, false, test);
    }

    static Target faster(double ratio) {
        return new Target(
                plain(ratio) + "x", f -> f.theirs().seconds() >= ratio * f.ours().seconds());
    }

    static Target fasterInTheMean(double ratio) {
        return new Target(faster(ratio).claim, true, faster(ratio).test);
    }

    static Target atMostTimesAsLong(double ratio) {
        return new Target(
                "at most " + plain(ratio) + " times as long",
                f -> f.ours().seconds() <= ratio * f.theirs().seconds());
    }

    /** At most half as long again as that measurement, plus start-up. */
    static Target near(Role role, String name) {
        return new Target(
                "1.5 times " + name + " plus start-up",
                f -> f.ours().seconds() <= 1.5 * f.seconds(role) + f.seconds(Role.START_UP));
    }

    static Target outputWithinPercent(int percent) {
        return new Target(
                "size +" + percent + "%",
                f -> f.ours().outputBytes() * 100 <= f.theirs().outputBytes() * (100 + percent));
    }

    static Target memoryWithinPercent(int percent) {
        return new Target(
                "memory +" + percent + "%",
                f ->
                        f.ours().peakBytes() > 0
                                && f.ours().peakBytes() * 100
                                        <= f.theirs().peakBytes() * (100 + percent));
    }

    static Target residentUnderMib(long mib) {
        return new Target(
                "under " + mib + " MiB",
                f -> f.ours().peakBytes() > 0 && f.ours().peakBytes() < mib << 20);
    }

    static Target serialUnderPercent(int percent) {
        return new Target(
                "serial under " + percent + "%", f -> f.ours().serialShare() * 100 < percent);
    }

    Target or(Target other) {
        return new Target(claim + " or " + other.claim, test.or(other.test));
    }

    String verdict(Figures figures) {
        return claim + (test.test(figures) ? ": met" : ": **missed**");
    }

    private static String plain(double number) {
        return BigDecimal.valueOf(number).stripTrailingZeros().toPlainString();
    }
}

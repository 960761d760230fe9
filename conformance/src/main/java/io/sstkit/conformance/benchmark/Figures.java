package io.sstkit.conformance.benchmark;

import java.util.List;
import java.util.Map;
import java.util.Objects;

/** All the measurements of one scenario. */
record Figures(Map<Role, Measurement> byRole) {
    Figures(Measurement ours, Measurement theirs) {
        this(Map.of(Role.SSTKIT, ours, Role.BASELINE, theirs));
    }

    /** The geometric means of the two sides' times. Their ratio is the mean of the ratios. */
    static Figures meanOf(List<Figures> group) {
        return new Figures(meanOf(group, Role.SSTKIT), meanOf(group, Role.BASELINE));
    }

    private static Measurement meanOf(List<Figures> group, Role role) {
        double logs = group.stream().mapToDouble(each -> Math.log(each.seconds(role))).sum();
        return new Measurement(Math.exp(logs / group.size()), 0, 0);
    }

    Measurement ours() {
        return of(Role.SSTKIT);
    }

    Measurement theirs() {
        return of(Role.BASELINE);
    }

    double seconds(Role role) {
        return of(role).seconds();
    }

    private Measurement of(Role role) {
        return Objects.requireNonNull(byRole.get(role));
    }
}

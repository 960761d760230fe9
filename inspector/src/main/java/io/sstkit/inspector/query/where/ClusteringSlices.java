package io.sstkit.inspector.query.where;

import io.sstkit.core.row.ClusteringOrder;
import io.sstkit.core.row.Slice;
import io.sstkit.expression.condition.Constraint;
import io.sstkit.expression.condition.Inequalities;
import io.sstkit.expression.syntax.Operator;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/**
 * Turns clustering restrictions into slices.
 *
 * <p>A range compares values in ascending order whatever order they are stored in, so it may be
 * several slices. With {@code (a ASC, b DESC)}, the rows with {@code (a, b) > (1, 5)} are the start
 * of a = 1 and everything after a = 1, but not the end of a = 1.
 */
record ClusteringSlices(ClusteringOrder order) {

    /** In storage order, none empty and no two touching. */
    List<Slice> of(RestrictionSet clustering) {
        int length = clustering.prefixLength();
        Restriction last = length == 0 ? null : clustering.all().get(length - 1);
        List<Constraint> bounds =
                last != null && last.operator().isRange() ? last.constraints() : List.of();
        List<Slice> slices = new ArrayList<>();
        for (List<byte[]> prefix :
                clustering.combinations(bounds.isEmpty() ? length : length - 1)) {
            List<Slice> allowed = List.of(Slice.ofPrefix(prefix));
            for (Constraint bound : bounds) {
                allowed = intersect(allowed, beyond(prefix, bound));
            }
            slices.addAll(allowed);
        }
        return slices.size() < 2 ? slices : joined(slices);
    }

    /** For each column of the bound, the rows that agree with it so far and then pass it. */
    private List<Slice> beyond(List<byte[]> prefix, Constraint bound) {
        List<byte[]> values = bound.values().get(0);
        Operator strict = bound.operator().isLowerBound() ? Operator.GT : Operator.LT;
        List<byte[]> agreeing = new ArrayList<>(prefix);
        List<Slice> slices = new ArrayList<>();
        for (int i = 0; i < values.size(); i++) {
            Operator operator = i == values.size() - 1 ? bound.operator() : strict;
            slices.add(Inequalities.slice(order, agreeing, operator, values.get(i)));
            agreeing.add(values.get(i));
        }
        return slices;
    }

    private List<Slice> intersect(List<Slice> these, List<Slice> those) {
        List<Slice> common = new ArrayList<>();
        for (Slice a : these) {
            for (Slice b : those) {
                Slice both = a.intersect(b, order);
                if (!both.isEmpty(order)) {
                    common.add(both);
                }
            }
        }
        return common;
    }

    private List<Slice> joined(List<Slice> disjoint) {
        disjoint.sort(Comparator.comparing(Slice::start, order));
        List<Slice> joined = new ArrayList<>();
        for (Slice slice : disjoint) {
            int last = joined.size() - 1;
            if (last >= 0 && order.compare(joined.get(last).end(), slice.start()) == 0) {
                joined.set(last, new Slice(joined.get(last).start(), slice.end()));
            } else {
                joined.add(slice);
            }
        }
        return joined;
    }
}

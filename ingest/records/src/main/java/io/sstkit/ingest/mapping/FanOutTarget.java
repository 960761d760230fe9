package io.sstkit.ingest.mapping;

import io.sstkit.core.bytes.ByteWriter;
import io.sstkit.core.cqltype.TextOptions;
import io.sstkit.core.schema.Column;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * Passes a field on to the drafts of several tables. Columns of one type share one such target, so
 * their value is decoded once and then copied.
 */
final class FanOutTarget extends FieldTarget {
    /** A target of the table at that place in the draft. */
    private record Branch(int place, FieldTarget target) {}

    private final Branch[] branches;

    private FanOutTarget(List<Branch> branches) {
        super(branches.get(0).target.role(), branches.get(0).target.type());
        // The first target parses the value for all. A key's target goes first, because only it
        // notes rounding.
        this.branches =
                branches.stream()
                        .sorted(Comparator.comparing(branch -> !branch.target.takesRounding()))
                        .toArray(Branch[]::new);
    }

    /** Takes each table's binding of one field. */
    static FieldTarget[] of(List<FieldBinding> each) {
        Map<Object, List<Branch>> groups = new LinkedHashMap<>();
        for (int place = 0; place < each.size(); place++) {
            for (FieldTarget target : each.get(place).targets()) {
                Object group = target instanceof ValueTarget ? target.type() : target;
                groups.computeIfAbsent(group, unused -> new ArrayList<>())
                        .add(new Branch(place, target));
            }
        }
        return groups.values().stream().map(FanOutTarget::new).toArray(FieldTarget[]::new);
    }

    Stream<FieldTarget> targetsOf(int place) {
        return Arrays.stream(branches).filter(branch -> branch.place == place).map(Branch::target);
    }

    @Override
    boolean onlyAssignsRow() {
        return Arrays.stream(branches).allMatch(branch -> branch.target.onlyAssignsRow());
    }

    @Override
    boolean makesKey() {
        return Arrays.stream(branches).anyMatch(branch -> branch.target.makesKey());
    }

    @Override
    List<Column> columnsIn(int table) {
        return targetsOf(table).flatMap(target -> target.columnsIn(table).stream()).toList();
    }

    @Override
    public void put(int start, MutationBuilder draft) {
        ByteWriter value = draft.values();
        for (Branch branch : branches) {
            MutationBuilder table = draft.table(branch.place);
            if (!table.isSkipped()) {
                int copy = table.values().size();
                table.values().noteRounding(value.roundingFrom(start));
                table.values().write(value.array(), start, value.size() - start);
                branch.target.put(copy, table);
            }
        }
    }

    @Override
    public void putText(
            byte[] text, int offset, int length, TextOptions options, MutationBuilder draft) {
        if (branches[0].target instanceof ValueTarget value
                && !draft.isPlaceholder(text, offset, length)) {
            if (isNeeded(draft)) {
                put(value.parse(text, offset, length, options, draft.values()), draft);
            }
            return;
        }
        for (Branch branch : branches) {
            MutationBuilder table = draft.table(branch.place);
            if (!table.isSkipped()) {
                branch.target.putText(text, offset, length, options, table);
            }
        }
    }

    @Override
    public boolean isNeeded(MutationBuilder draft) {
        for (Branch branch : branches) {
            MutationBuilder table = draft.table(branch.place);
            if (!table.isSkipped() && branch.target.isNeeded(table)) {
                return true;
            }
        }
        return false;
    }

    @Override
    public boolean takesRounding() {
        return branches[0].target.takesRounding();
    }

    @Override
    public void putBlank(MutationBuilder draft) {
        for (Branch branch : branches) {
            MutationBuilder table = draft.table(branch.place);
            if (!table.isSkipped()) {
                branch.target.putBlank(table);
            }
        }
    }

    @Override
    public void putNull(MutationBuilder draft) {
        for (Branch branch : branches) {
            MutationBuilder table = draft.table(branch.place);
            if (!table.isSkipped()) {
                branch.target.putNull(table);
            }
        }
    }

    @Override
    public String toString() {
        return branches[0].target.toString();
    }
}

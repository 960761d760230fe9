package io.sstkit.inspector.query.where;

import io.sstkit.core.schema.Column;
import io.sstkit.core.token.PartitionKey;
import io.sstkit.core.token.Partitioner;
import io.sstkit.core.token.TokenRange;
import io.sstkit.expression.condition.QueryRefusal;
import io.sstkit.expression.selector.Scope;
import io.sstkit.expression.syntax.Operator;
import io.sstkit.expression.syntax.Relation;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The relations on {@code token(...)}, in exact tokens. Immutable once they are all added. */
final class TokenBounds {
    private final Partitioner partitioner;
    private final List<Operator> operators = new ArrayList<>();
    private final List<byte[]> tokens = new ArrayList<>();

    TokenBounds(Partitioner partitioner) {
        this.partitioner = partitioner;
    }

    void add(Relation relation, Scope scope) {
        List<Column> columns = scope.columns(relation.columns());
        String whole = "token(" + Column.names(scope.schema().partitionKey()) + ")";
        if (!columns.equals(scope.schema().partitionKey())) {
            throw QueryRefusal.of(
                    "token() takes the whole partition key in its order, and not ("
                            + Column.names(columns)
                            + ").",
                    "Write " + whole + ".");
        }
        for (Operator earlier : operators) {
            Restriction.requireOppositeBounds(whole, earlier, relation.operator());
        }
        operators.add(relation.operator());
        tokens.add(scope.evaluate(relation.values().get(0), partitioner.exactTokenType(), whole));
    }

    boolean isEmpty() {
        return operators.isEmpty();
    }

    /** Holds every key that a scan may return; null if there is none. */
    @Nullable TokenRange range() {
        long first = Long.MIN_VALUE;
        long last = Long.MAX_VALUE;
        for (int i = 0; i < operators.size(); i++) {
            if (!endsAtWrapPoint(i)) {
                long token = partitioner.tokenOf(tokens.get(i));
                first = operators.get(i).accepts(-1) ? first : token;
                last = operators.get(i).accepts(1) ? last : token;
            }
        }
        return first <= last ? new TokenRange(first, last) : null;
    }

    /** Whether a scan returns this key, given that it lies in the {@link #range}. */
    boolean admitsScanned(PartitionKey key) {
        for (int i = 0; i < operators.size(); i++) {
            boolean undecided = key.token() == partitioner.tokenOf(tokens.get(i));
            if (undecided && !endsAtWrapPoint(i) && !passes(i, key)) {
                return false;
            }
        }
        return true;
    }

    /** For a key that the query names, bounds in the wrong order wrap round the ring. */
    boolean admitsNamed(PartitionKey key) {
        if (operators.size() < 2) {
            return isEmpty() || passes(0, key);
        }
        int order = compare(tokens.get(0), tokens.get(1));
        boolean wraps = operators.get(0).isLowerBound() ? order > 0 : order < 0;
        return wraps ? passes(0, key) || passes(1, key) : passes(0, key) && passes(1, key);
    }

    private boolean passes(int bound, PartitionKey key) {
        return operators
                .get(bound)
                .accepts(
                        compare(
                                partitioner.exactToken(key.bytes(), 0, key.length()),
                                tokens.get(bound)));
    }

    private int compare(byte[] a, byte[] b) {
        return partitioner.exactTokenType().compare(a, 0, a.length, b, 0, b.length);
    }

    /** The lowest token is also the ring's end, so as an upper bound it excludes nothing. */
    private boolean endsAtWrapPoint(int bound) {
        byte[] token = tokens.get(bound);
        boolean lowest =
                switch (partitioner) {
                    case MURMUR3 -> partitioner.tokenOf(token) == Long.MIN_VALUE;
                    case RANDOM -> token.length == 1 && token[0] == -1;
                    case BYTE_ORDERED -> token.length == 0;
                };
        return lowest && !operators.get(bound).isLowerBound();
    }
}

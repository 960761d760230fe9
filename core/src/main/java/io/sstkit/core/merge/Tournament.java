package io.sstkit.core.merge;

import java.util.Arrays;
import java.util.Comparator;

/**
 * Finds the inputs that stand at the lowest position, again and again as they move on.
 *
 * <p>The inputs are the leaves of a complete binary tree, in order. Each node knows the lowest
 * position beneath it and how many inputs stand there, so one comparison a level finds both the
 * winner and its ties. Node 1 is the root, and node n has the children 2n and 2n + 1.
 *
 * <p>A round: tell what became of each of the {@link #lowest} inputs, with {@link #moved} or {@link
 * #ended}, and then {@link #play}. No other input may move.
 */
final class Tournament {
    private static final int ROOT = 1;

    private final MergeInput[] entrants;
    private final Comparator<MergeInput> fullOrder;

    /** By node: a prefix of the lowest position, which settles most matches. */
    private final long[] prefixes;

    /** By node: the leaf of the first input at that position. */
    private final int[] winners;

    /** By node: how many inputs stand at that position; 0 once all have ended. */
    private final int[] counts;

    /** The leaves of the lowest inputs, ascending. */
    private final int[] lowest;

    private int lowestCount;
    private int firstLeaf;

    private long lead;

    /** The array stays the caller's, who may refill it before each {@link #start}. */
    Tournament(MergeInput[] entrants, Comparator<MergeInput> fullOrder) {
        this.entrants = entrants;
        this.fullOrder = fullOrder;
        int nodes = 2 * leavesFor(entrants.length);
        prefixes = new long[nodes];
        winners = new int[nodes];
        counts = new int[nodes];
        lowest = new int[entrants.length];
    }

    private static int leavesFor(int count) {
        return Integer.highestOneBit(2 * Math.max(1, count) - 1);
    }

    /** Starts over with the first {@code count} entrants, all of which have yet to move. */
    void start(int count) {
        firstLeaf = leavesFor(count);
        Arrays.fill(prefixes, ROOT, 2 * firstLeaf, Long.MAX_VALUE);
        Arrays.fill(counts, ROOT, 2 * firstLeaf, 0);
        for (int i = 0; i < count; i++) {
            lowest[i] = firstLeaf + i;
            winners[firstLeaf + i] = firstLeaf + i;
        }
        lowestCount = count;
        lead = Long.MIN_VALUE;
    }

    /** How many inputs share the lowest position; 0 once all have ended. */
    int lowestCount() {
        return lowestCount;
    }

    /** The inputs at the lowest position come in the order of the entrants. */
    MergeInput lowest(int index) {
        return entrants[lowest[index] - firstLeaf];
    }

    /** One of the lowest inputs now stands at a position with this prefix. */
    void moved(int index, long prefix) {
        prefixes[lowest[index]] = prefix;
        counts[lowest[index]] = 1;
    }

    void ended(int index) {
        prefixes[lowest[index]] = Long.MAX_VALUE;
        counts[lowest[index]] = 0;
    }

    /**
     * If there is one lowest input, it stays so while its prefix is below this. It need not report
     * such moves. Otherwise no prefix is below this.
     */
    long lead() {
        return lead;
    }

    /** Plays each match that the moves can have changed, once, and finds the new lowest inputs. */
    void play() {
        if (lowestCount == 0 || prefixes[lowest[0]] < lead) {
            return;
        }
        for (int i = 0; i < lowestCount; i++) {
            // Where its path joins that of the next input that moved, that one takes over.
            playUpFrom(lowest[i], i + 1 < lowestCount ? lowest[i + 1] >>> 1 : 0);
        }
        if (counts[ROOT] == 1) {
            lowest[0] = winners[ROOT];
            lowestCount = 1;
            lead = lowestRivalOf(lowest[0]);
        } else {
            lead = Long.MIN_VALUE;
            lowestCount = 0;
            collect(ROOT);
        }
    }

    /**
     * Plays the matches above a leaf, until they meet those above another node of the next level.
     */
    private void playUpFrom(int leaf, int firstOfOther) {
        long prefix = prefixes[leaf];
        int other = firstOfOther;
        for (int child = leaf; child >>> 1 != other; child >>>= 1, other >>>= 1) {
            int node = child >>> 1;
            long rival = prefixes[child ^ 1];
            if (rival == prefix) {
                playTie(node);
            } else {
                int best = child ^ (rival < prefix ? 1 : 0);
                prefix = Math.min(prefix, rival);
                winners[node] = winners[best];
                counts[node] = counts[best];
            }
            prefixes[node] = prefix;
        }
    }

    private long lowestRivalOf(int leaf) {
        long rival = Long.MAX_VALUE;
        for (int node = leaf; node != ROOT; node >>>= 1) {
            rival = Math.min(rival, prefixes[node ^ 1]);
        }
        return rival;
    }

    private void playTie(int node) {
        int left = 2 * node;
        int right = left + 1;
        int order = compareInFull(left, right);
        int best = order <= 0 ? left : right;
        winners[node] = winners[best];
        counts[node] = counts[best] + (order == 0 ? counts[right] : 0);
    }

    private int compareInFull(int left, int right) {
        if (counts[left] == 0 || counts[right] == 0) {
            return counts[right] - counts[left];
        }
        return fullOrder.compare(
                entrants[winners[left] - firstLeaf], entrants[winners[right] - firstLeaf]);
    }

    /** Lists the inputs at the node's position. Those beside a winner's path tied with it. */
    private void collect(int top) {
        if (counts[top] == 0) {
            return;
        }
        lowest[lowestCount++] = winners[top];
        for (int node = winners[top]; counts[node] < counts[top]; node >>>= 1) {
            if (counts[node >>> 1] > counts[node]) {
                collect(node + 1);
            }
        }
    }
}

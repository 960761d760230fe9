package io.sstkit.writer.sort;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The memory of a sort buffer: a few large arrays that are used again after a spill. A thread
 * borrows one, fills a part of it and gives it back. So the slow steps, which are allocating and
 * copying, run outside the lock. Safe for any thread.
 */
final class Slabs {
    /** An array, and the part of it that its borrower is to fill. */
    static final class Slab {
        private final int capacity;
        private byte @Nullable [] bytes;
        private int start;
        private int end;
        private int generation;

        private Slab(int capacity) {
            this.capacity = capacity;
        }

        byte[] bytes() {
            if (bytes == null) {
                bytes = new byte[capacity];
            }
            return bytes;
        }

        int start() {
            return start;
        }

        /** That of the buffer when the slab was borrowed. */
        int generation() {
            return generation;
        }
    }

    private final int fullSize;
    private final Deque<Slab> open = new ArrayDeque<>();
    private final List<Slab> filled = new ArrayList<>();
    private long allocated;
    private long used;
    private int generation;

    Slabs(int fullSize) {
        this.fullSize = fullSize;
    }

    /** Sets so many bytes aside. Null if that needs a new slab, and all would exceed the limit. */
    synchronized @Nullable Slab borrow(int size, long limit) {
        Slab slab = open.poll();
        for (; slab != null && size > slab.capacity - slab.end; slab = open.poll()) {
            if (size > fullSize) {
                // Such a batch gets a slab of its own, and says nothing about the room in others.
                open.push(slab);
                slab = null;
                break;
            }
            used += slab.capacity - slab.end;
            filled.add(slab);
        }
        if (slab == null) {
            // The first slabs are small, so that a small load stays small.
            int capacity = Math.max(size, allocated < fullSize / 4 ? fullSize / 8 : fullSize);
            if (capacity > limit - allocated) {
                return null;
            }
            slab = new Slab(capacity);
            allocated += capacity;
        }
        slab.generation = generation;
        slab.start = slab.end;
        slab.end += size;
        used += size;
        return slab;
    }

    synchronized void giveBack(Slab slab) {
        if (slab.generation == generation) {
            open.push(slab);
        } else {
            recycle(slab);
        }
    }

    /** The bytes that are taken, with the ends of slabs that were too short to use. */
    synchronized long used() {
        return used;
    }

    /** The bytes that are allocated and still free. */
    synchronized long unused() {
        return allocated - used;
    }

    /** Rises with each {@link #clear}. What was written in an earlier generation is lost. */
    synchronized int generation() {
        return generation;
    }

    /** Frees all room. A slab that is borrowed now is freed when it comes back. */
    synchronized void clear() {
        filled.addAll(open);
        open.clear();
        filled.forEach(this::recycle);
        filled.clear();
        used = 0;
        generation++;
    }

    private void recycle(Slab slab) {
        if (slab.capacity == fullSize) {
            slab.end = 0;
            open.add(slab);
        } else {
            allocated -= slab.capacity;
        }
    }
}

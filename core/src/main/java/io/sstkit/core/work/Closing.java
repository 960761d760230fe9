package io.sstkit.core.work;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.function.Consumer;

/** What try-with-resources does, for a number of resources that is not known in advance. */
public final class Closing {
    private Closing() {}

    /**
     * Closes every item, the last first, so that one which made a shared folder finds it empty.
     * Then throws the first failure, with the others suppressed.
     */
    public static <T> void all(Collection<T> items, Consumer<T> close) {
        List<T> lastFirst = new ArrayList<>(items);
        Collections.reverse(lastFirst);
        RuntimeException first = null;
        for (T item : lastFirst) {
            try {
                close.accept(item);
            } catch (RuntimeException e) {
                if (first == null) {
                    first = e;
                } else {
                    first.addSuppressed(e);
                }
            }
        }
        if (first != null) {
            throw first;
        }
    }
}

package io.sstkit.tools;

import java.io.File;

/**
 * The list of loaded classes that the launcher has the JVM write during the first job of a kind
 * that its training leaves out. The launcher's process has become the JVM, so it cannot see for
 * itself how the job ends.
 */
final class ClassList {
    private ClassList() {}

    /**
     * Has the next start add the classes to its archive. Call it only after a job that succeeded,
     * since one that failed has loaded too few. If this fails, a later job makes another list.
     */
    static void keep() {
        String staged = System.getProperty("sstkit.classList.staged");
        if (staged != null) {
            File list = new File(System.getProperty("sstkit.classList"));
            if (new File(staged).renameTo(list)) {
                new File(list.getParentFile(), "ready").delete();
            }
        }
    }
}

package io.sstkit.tools;

import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;

/**
 * The list of loaded classes that the launcher has the JVM write during the first job of a kind
 * that its training leaves out. The launcher's process has become the JVM, so it cannot act when
 * the job ends, and leaves a command for that.
 */
final class ClassList {
    private ClassList() {}

    /**
     * Has the launcher add the classes to its archive, which takes seconds. Call it only after a
     * job that succeeded, since one that failed has loaded too few.
     *
     * @param isStopping whether a signal waits for the process to end. The next start then does it.
     */
    static void keep(boolean isStopping) {
        String command = System.getProperty("sstkit.keepClasses");
        if (command == null) {
            return;
        }
        try {
            new ProcessBuilder("bash", "-c", command + (isStopping ? " later" : " now"))
                    .redirectOutput(Redirect.DISCARD)
                    .redirectError(Redirect.INHERIT)
                    .start()
                    .waitFor();
        } catch (IOException | InterruptedException e) {
            // The job is done, and this costs only speed: a later job makes another list.
        }
    }
}

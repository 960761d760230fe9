package io.sstkit.table.directory;

import io.sstkit.core.display.Human;
import io.sstkit.core.display.ShellWords;
import java.util.List;
import java.util.StringJoiner;

/**
 * Evidence that a folder lacks data: usually an SSTable that a manifest lists.
 *
 * @param name of the SSTable, or of the manifest if that is what cannot be read
 * @param file where it should be
 * @param problem a clause that follows the file, such as "is missing, though ..."
 */
public record MissingSSTable(String name, String file, String problem) {
    private static final int MAX_NAMED = 20;

    /** A sentence for each. */
    public static String describe(List<MissingSSTable> missing) {
        StringJoiner lines = new StringJoiner("\n");
        missing.stream()
                .limit(MAX_NAMED)
                .forEach(one -> lines.add(one.file + " " + one.problem + "."));
        if (missing.size() > MAX_NAMED) {
            lines.add(
                    "'sstkit verify' names " + Human.count(missing.size() - MAX_NAMED) + " more.");
        }
        return lines.toString();
    }

    /** The ways on, for a folder that has any missing. */
    public static String advice(DirectorySnapshot directory) {
        String accept =
                " Commands that read or rewrite go on with what is left if given --accept-missing.";
        if (directory.isDamagedBackup()) {
            return "Use another backup." + accept;
        }
        if (DirectoryKind.of(directory.folder()) == DirectoryKind.SNAPSHOT) {
            return "If the node has several data directories, give all of them as sources. Otherwise restore it from a backup."
                    + accept;
        }
        if (directory.missing().get(0).name.equals(Layout.MANIFEST)) {
            return "Restore it from a backup." + accept;
        }
        return "Restore it from a backup."
                + accept
                + "\nTo accept the loss for good, run: "
                + ShellWords.join(
                        "sstkit", "compact", directory.folder().location(), "--accept-missing");
    }
}

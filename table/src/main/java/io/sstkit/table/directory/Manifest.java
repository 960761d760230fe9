package io.sstkit.table.directory;

import io.sstkit.core.error.SstkitException;
import io.sstkit.format.directory.Provenance;
import io.sstkit.storage.Folder;
import java.nio.charset.StandardCharsets;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.zip.CRC32;
import org.jspecify.annotations.Nullable;

/**
 * What the last commit recorded. Each line is a kind, a key and a value; backslashes and line
 * breaks, and spaces in keys, are escaped as in Java.
 *
 * <pre>
 * commit sequence 7
 * commit rules 2                    absent from the first release's
 * commit id 9f3c52e1a07b44d8
 * commit next-sstable 12
 * commit provenance WHOLE
 * sstable nb-11-big FINGERPRINT     what must still be here
 * shipped OUTBOX COMMIT-ID          the last commit that had a batch for that outbox
 * state NAME VALUE
 * crc32 HEX                         of all before this line
 * </pre>
 */
record Manifest(
        long sequence,
        String id,
        long nextSSTable,
        Provenance provenance,
        boolean isOfFirstRelease,
        Map<String, String> sstables,
        Map<String, String> shipped,
        Map<String, String> state) {

    private static final Manifest NONE =
            new Manifest(0, "", 1, Provenance.WHOLE, false, Map.of(), Map.of(), Map.of());
    private static final String CHECKSUM = "crc32 ";

    /** Without a text, the manifest of a directory that has seen no commit. */
    static Manifest parse(Layout layout, @Nullable String text) {
        if (text == null) {
            return NONE;
        }
        String body = text.substring(0, text.lastIndexOf("\n" + CHECKSUM) + 1);
        if (body.isEmpty() || !text.equals(withChecksum(body))) {
            throw new SstkitException(
                    layout.own().locationOf(Layout.MANIFEST)
                            + " is damaged: its checksum is wrong.\nRestore it from a backup. If"
                            + " you delete it instead, the rows stay, but Kafka offsets and the"
                            + " record of loaded files are lost.");
        }
        Map<String, String> commit = section(body, "commit");
        return new Manifest(
                Long.parseLong(field(commit, "sequence")),
                field(commit, "id"),
                Long.parseLong(field(commit, "next-sstable")),
                Provenance.valueOf(field(commit, "provenance")),
                !commit.containsKey("rules"),
                section(body, "sstable"),
                section(body, "shipped"),
                section(body, "state"));
    }

    private static String field(Map<String, String> commit, String key) {
        return Objects.requireNonNull(commit.get(key), key);
    }

    private static Map<String, String> section(String body, String kind) {
        Map<String, String> entries = new TreeMap<>();
        for (String line : body.lines().toList()) {
            String[] parts = line.split(" ", 3);
            if (parts[0].equals(kind)) {
                entries.put(parts[1].translateEscapes(), parts[2].translateEscapes());
            }
        }
        return entries;
    }

    String toText() {
        Map<String, String> commit =
                Map.of(
                        "sequence", Long.toString(sequence),
                        "rules", "2",
                        "id", id,
                        "next-sstable", Long.toString(nextSSTable),
                        "provenance", provenance.name());
        return withChecksum(
                lines("commit", commit)
                        + lines("sstable", sstables)
                        + lines("shipped", shipped)
                        + lines("state", state));
    }

    private static String lines(String kind, Map<String, String> entries) {
        StringBuilder text = new StringBuilder();
        for (Map.Entry<String, String> entry : new TreeMap<>(entries).entrySet()) {
            text.append(kind).append(' ').append(escape(entry.getKey()).replace(" ", "\\s"));
            text.append(' ').append(escape(entry.getValue())).append('\n');
        }
        return text.toString();
    }

    private static String escape(String text) {
        return text.replace("\\", "\\\\").replace("\n", "\\n").replace("\r", "\\r");
    }

    private static String withChecksum(String body) {
        CRC32 crc = new CRC32();
        crc.update(body.getBytes(StandardCharsets.UTF_8));
        return body + CHECKSUM + Long.toHexString(crc.getValue()) + "\n";
    }

    /**
     * The listed SSTables that are gone or have been swapped, with their fingerprints.
     *
     * <p>Two ways of going are harmless. {@code nodetool import} takes all SSTables, which leaves
     * nothing for a deletion to hide. And a node replaces those in its own directory by compacting.
     */
    Map<String, String> lostFrom(Folder table, Contents contents) {
        Map<String, String> lost = new TreeMap<>(sstables);
        for (SSTableFiles live : contents.live()) {
            String listed = lost.get(live.name());
            if (listed != null && !live.differsFrom(listed)) {
                lost.remove(live.name());
            }
        }
        boolean emptied = contents.live().isEmpty() && contents.incomplete().isEmpty();
        return lost.isEmpty() || emptied || DirectoryKind.of(table) == DirectoryKind.NODE_DATA
                ? Map.of()
                : lost;
    }

    /** The recorded provenance, if the folder bears it out. A doubt, once recorded, stays. */
    Provenance provenanceOf(Contents contents) {
        if (!provenance.isWholeTable()) {
            return provenance;
        }
        boolean same = contents.incomplete().isEmpty() && contents.live().size() == sstables.size();
        for (SSTableFiles sstable : contents.live()) {
            same = same && sstable.fingerprint().equals(sstables.get(sstable.name()));
        }
        if (same) {
            return isOfFirstRelease && FirstLoad.mayHaveDeleted(contents.live(), state)
                    ? Provenance.DELETIONS
                    : Provenance.WHOLE;
        }
        return sequence == 0 ? Provenance.FOREIGN : Provenance.ALTERED;
    }
}

package io.sstkit.writer.publish;

import io.sstkit.core.bytes.ByteWriter;
import io.sstkit.core.error.InvalidRequestException;
import io.sstkit.core.schema.TableSchema;
import io.sstkit.core.token.Murmur3;
import io.sstkit.core.token.TokenRange;
import io.sstkit.core.work.Closing;
import io.sstkit.storage.Folder;
import io.sstkit.table.directory.DirectorySnapshot;
import io.sstkit.table.directory.WriterOptions;
import io.sstkit.table.directory.WriterSession;
import io.sstkit.writer.output.Share;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/**
 * Holds {@code out/<share>/<keyspace>/<table>/} for each of some shares. With no shares, it holds
 * {@code out/<keyspace>/<table>/}.
 */
public final class ShareDirectories implements AutoCloseable {
    /** The state entry that tells which tokens a directory's SSTables were written for. */
    static final String TOKENS = "share.tokens";

    private final List<Share> shares;
    private final List<WriterSession> sessions = new ArrayList<>();

    private ShareDirectories(List<Share> shares) {
        this.shares = List.copyOf(shares);
    }

    /**
     * Takes every directory, creating it if need be.
     *
     * @throws InvalidRequestException if one holds SSTables that were written for other tokens
     */
    public static ShareDirectories open(
            Folder out, TableSchema schema, List<Share> shares, WriterOptions access) {
        ShareDirectories all = new ShareDirectories(shares);
        try {
            for (Folder directory : foldersIn(out, shares, schema)) {
                all.sessions.add(WriterSession.open(directory, access));
                if (!shares.isEmpty()) {
                    int last = all.sessions.size() - 1;
                    requireSameTokens(all.sessions.get(last), shares.get(last));
                }
            }
            return all;
        } catch (RuntimeException e) {
            all.close();
            throw e;
        }
    }

    /** The directories that {@link #open} would take, in the order of the shares. */
    public static List<Folder> foldersIn(Folder out, List<Share> shares, TableSchema schema) {
        return shares.isEmpty()
                ? List.of(TableWriter.folderIn(out, schema))
                : shares.stream().map(share -> folderIn(out, share, schema)).toList();
    }

    /** A share's table directory under an output folder. */
    static Folder folderIn(Folder out, Share share, TableSchema schema) {
        return TableWriter.folderIn(out.child(share.name()), schema);
    }

    private static void requireSameTokens(WriterSession session, Share share) {
        try (DirectorySnapshot before = session.snapshot()) {
            if (!before.sstables().isEmpty()
                    && !fingerprint(share).equals(before.state().get(TOKENS))) {
                throw new InvalidRequestException(
                        session.folder().location()
                                + " holds SSTables that were not written for the tokens that "
                                + share.name()
                                + " has now.\nWrite to a new directory.");
            }
        }
    }

    static String fingerprint(Share share) {
        ByteWriter bounds = new ByteWriter();
        for (TokenRange range : share.ranges()) {
            bounds.writeLong(range.first());
            bounds.writeLong(range.last());
        }
        Murmur3 hash = new Murmur3();
        hash.hash(bounds.array(), 0, bounds.size());
        return Long.toHexString(hash.first());
    }

    /** In the order of the shares. */
    public List<WriterSession> sessions() {
        return List.copyOf(sessions);
    }

    /** Shows each directory as it is now. */
    void look(Consumer<DirectorySnapshot> reader) {
        for (WriterSession session : sessions) {
            try (DirectorySnapshot now = session.snapshot()) {
                reader.accept(now);
            }
        }
    }

    /** A new staging area in each directory. */
    public StagedShares stage() {
        return new StagedShares(shares, sessions);
    }

    /** The last goes first, since an earlier one may have created folders that they share. */
    @Override
    public void close() {
        Closing.all(sessions, WriterSession::close);
    }
}

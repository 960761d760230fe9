package io.sstkit.table.directory;

import io.sstkit.core.schema.TableSchema;
import io.sstkit.format.directory.Provenance;
import io.sstkit.format.version.Descriptor;
import io.sstkit.format.version.Version;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What one commit does, all together or not at all. For one thread, and one commit. */
public final class Change {
    private final WriterSession session;
    final Staging staging;
    final Set<String> added = new LinkedHashSet<>();
    final Set<String> removed = new LinkedHashSet<>();
    final Set<String> attachments = new LinkedHashSet<>();
    final Map<String, String> state = new HashMap<>();
    private @Nullable String schemaText;
    private @Nullable TableSchema schema;
    Provenance source = Provenance.WHOLE;
    boolean vouched;
    boolean acceptsMissing;
    boolean keepsState = true;

    Change(WriterSession session, Staging staging) {
        this.session = session;
        this.staging = staging;
    }

    /** Adds finished SSTables of this staging area, which get their ids in this order. */
    public Change add(Collection<Descriptor> staged) {
        for (Descriptor sstable : staged) {
            if (!staging.holds(sstable)) {
                throw new IllegalArgumentException(sstable + " is not of this staging area");
            }
            added.add(sstable.name());
        }
        return this;
    }

    /**
     * Removes live SSTables with all their files; the commit fails if one is no longer live. A
     * change that removes any is a rewrite of old data, and so never goes to the outbox.
     */
    public Change remove(Collection<Descriptor> live) {
        live.forEach(sstable -> removed.add(sstable.name()));
        return this;
    }

    /** Creates or replaces schema.cql, in CQL that suits the version of the added SSTables. */
    public Change schema(TableSchema table) {
        schema = table;
        return this;
    }

    /** Creates or replaces schema.cql with exactly this text. */
    public Change schema(String text) {
        schemaText = text;
        return this;
    }

    /** The new schema.cql beside SSTables of this version; null to leave the old one. */
    @Nullable String schemaFor(Version version) {
        return schema == null ? schemaText : schema.toCql(version.oldestRelease());
    }

    /** Creates or replaces a state entry. The others stay as they are. */
    public Change state(String name, String value) {
        state.put(name, value);
        return this;
    }

    /**
     * Drops the state entries of earlier commits, for when all the data that they describe goes.
     */
    public Change forgetState() {
        keepsState = false;
        return this;
    }

    /** Publishes a file made by {@link Staging#createAttachment}. */
    public Change attach(String name) {
        attachments.add(name);
        return this;
    }

    /**
     * Says where the added data is from: {@link Provenance#SHARE} for a share of a topic or ring,
     * or the provenance of the directory that it was rewritten from. Anything but {@link
     * Provenance#WHOLE} stays with this directory until someone vouches for it.
     */
    public Change from(Provenance provenance) {
        source = source.isWholeTable() ? provenance : source;
        return this;
    }

    /** Takes the SSTables that are missing off the manifest, so that reads no longer refuse. */
    public Change acceptMissing() {
        acceptsMissing = true;
        return this;
    }

    /** Records the user's word that after this change the directory holds the whole table. */
    public Change vouchForWholeTable() {
        vouched = true;
        return this;
    }

    /**
     * Publishes the change, atomically and durably. If this throws, nothing is published and the
     * staged files are lost, unless the exception is an {@link UnfinishedCommitException}.
     */
    public Commit commit() {
        return session.commit(this);
    }
}

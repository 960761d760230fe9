package io.sstkit.compactor;

import io.sstkit.compactor.job.OutputFormat;
import io.sstkit.compactor.job.Resources;
import io.sstkit.format.version.Version;
import io.sstkit.table.SourceOptions;

/**
 * What a restore and a recovery share: how their sources are read, and their SSTables written.
 *
 * @param <J> the job's own type
 */
public abstract class CopyJob<J extends CopyJob<J>> {
    SourceOptions options = SourceOptions.DEFAULT;
    OutputFormat format = OutputFormat.DEFAULT;
    Resources resources = Resources.DEFAULT;

    CopyJob() {}

    @SuppressWarnings("unchecked")
    private J self() {
        return (J) this;
    }

    /** Reads the snapshot with this tag, and not the live files. */
    public J snapshot(String tag) {
        options = options.withSnapshot(tag);
        return self();
    }

    /** Which Medusa backup to read, if the source has several. */
    public J backup(String name) {
        options = options.withBackup(name);
        return self();
    }

    /** The CQL of the tables as the sources name them. Default: the sources' own schema. */
    public J schema(String cql) {
        options = options.withSchema(SourceOptions.Script.TEXT, cql);
        return self();
    }

    /** Goes on without missing SSTables, disks and unfinished nodes. Deleted rows may come back. */
    public J acceptMissing() {
        options = options.withAcceptMissing(true);
        return self();
    }

    /** Such as {@code nb}. Default: the highest among each table's inputs. */
    public J version(String letters) {
        format = new OutputFormat(Version.toWrite(letters), null, null);
        return self();
    }

    /** Default: one for each core. */
    public J threads(int count) {
        resources = Resources.of(count, resources.givenMemory());
        return self();
    }
}

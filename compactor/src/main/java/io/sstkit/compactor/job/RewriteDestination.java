package io.sstkit.compactor.job;

import io.sstkit.storage.Folder;

/** Where a rewrite's SSTables go, and the guards that apply there. */
public abstract sealed class RewriteDestination permits InPlace, CopyDestination, Nowhere {
    /** Plans the job, has its SSTables written, and publishes them. */
    abstract RewriteResult run(RewriteJob job, RewriteJob.Workers workers);

    /** Refuses what must not go here, without writing. Returns the folder that will be written. */
    abstract Folder check(PlannedRewrite planned);
}

package io.sstkit.compactor.job;

import io.sstkit.storage.Folder;
import io.sstkit.storage.ForwardingFolder;

/**
 * The destination of a dry run that names none. It is judged as a copy with all the room it needs.
 */
public final class Nowhere extends RewriteDestination {
    @Override
    RewriteResult run(RewriteJob job, RewriteJob.Workers workers) {
        return job.dryRun();
    }

    @Override
    Folder check(PlannedRewrite planned) {
        InputChecks.requireKnownColumns(planned);
        return new ForwardingFolder(planned.job.source().copies().get(0).folder()) {
            @Override
            public long freeSpace() {
                return Long.MAX_VALUE;
            }
        };
    }
}

package io.sstkit.ingest.draft;

import io.sstkit.core.error.SstkitException;

/** A record that does not fit the probe, the provisional table that a draft reads records into. */
public final class BadRecordException extends SstkitException {
    private static final long serialVersionUID = 1;

    /** As a load words it, starting with the column if one is at fault. */
    final String reason;

    public BadRecordException(String located, String reason) {
        super(located);
        this.reason = reason;
    }
}

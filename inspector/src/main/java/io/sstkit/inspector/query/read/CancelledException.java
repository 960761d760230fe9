package io.sstkit.inspector.query.read;

import io.sstkit.core.error.SstkitException;

/** A query that was told to stop before its last row. */
public final class CancelledException extends SstkitException {
    private static final long serialVersionUID = 1L;

    CancelledException() {
        super("The query was stopped.");
    }
}

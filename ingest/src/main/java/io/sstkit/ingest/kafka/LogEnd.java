package io.sstkit.ingest.kafka;

/** Where a partition ended, and the epoch of the leader that said so. */
record LogEnd(long offset, int leaderEpoch) {}

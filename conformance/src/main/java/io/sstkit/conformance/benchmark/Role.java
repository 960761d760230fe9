package io.sstkit.conformance.benchmark;

/** What a measurement is to its scenario. Each has the first two, and some have more. */
enum Role {
    SSTKIT("sstkit"),
    BASELINE("Baseline's time"),
    /** The same bytes through the codec and to the disk, with no row decoded. */
    FLOOR("Floor"),
    /** The same command on a thousand rows. */
    START_UP("Start-up"),
    /** The same input sorted into Parquet. */
    DUCKDB("DuckDB");

    private final String heading;

    Role(String heading) {
        this.heading = heading;
    }

    String heading() {
        return heading;
    }
}

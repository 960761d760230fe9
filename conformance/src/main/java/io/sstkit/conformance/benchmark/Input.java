package io.sstkit.conformance.benchmark;

import java.nio.file.Path;

/** A cached file or folder that a side starts from, made when it is first asked for. */
interface Input {
    Path in(Bench bench);
}

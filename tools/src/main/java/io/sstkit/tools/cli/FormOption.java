package io.sstkit.tools.cli;

import io.sstkit.inspector.report.Form;
import picocli.CommandLine.Option;

/** The {@code --format} option of reports and summaries, as a mixin. */
public final class FormOption {
    /** Rows are printed as a "table", so that word means text here too. */
    private enum Word {
        TEXT,
        TABLE,
        JSON
    }

    @Option(
            names = "--format",
            paramLabel = "text|json",
            description =
                    "Print text for people, or JSON for scripts: one object on each line. Default: text.")
    private Word word = Word.TEXT;

    public Form form() {
        return isJson() ? Form.JSON : Form.TEXT;
    }

    public boolean isJson() {
        return word == Word.JSON;
    }
}

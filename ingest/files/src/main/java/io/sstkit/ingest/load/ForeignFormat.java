package io.sstkit.ingest.load;

import io.sstkit.core.display.ShellWords;
import io.sstkit.core.error.SstkitException;
import io.sstkit.ingest.input.Input;
import io.sstkit.ingest.input.OpenInput;
import java.util.HexFormat;

/** Files that people bring but that cannot be loaded. Read as CSV, they would give wild errors. */
enum ForeignFormat {
    ZIP(0, "504b0304", "a ZIP archive or a workbook"),
    OLD_WORKBOOK(0, "d0cf11e0a1b11ae1", "an Excel 97 workbook, or one with a password"),
    TAR(257, "7573746172003030", "a tar archive"),
    GNU_TAR(257, "7573746172202000", "a tar archive");

    private static final String PG_ARCHIVE = "5047444d5001";

    private final int offset;
    private final String magic;
    private final String noun;

    ForeignFormat(int offset, String magic, String noun) {
        this.offset = offset;
        this.magic = magic;
        this.noun = noun;
    }

    static void refuse(Input input, OpenInput content) {
        if (content.startsWith(HexFormat.of().parseHex(PG_ARCHIVE))) {
            throw new SstkitException(
                    input.name()
                            + " is an archive of pg_dump.\nMake a plain dump of it with: "
                            + ShellWords.join("pg_restore", "--file", "dump.sql", input.name()));
        }
        for (ForeignFormat format : values()) {
            if (content.hasAt(format.offset, HexFormat.of().parseHex(format.magic))) {
                throw new SstkitException(
                        input.name()
                                + " is "
                                + format.noun
                                + ".\nUnpack it, or save it as CSV, JSON, Avro or Parquet.");
            }
        }
    }
}

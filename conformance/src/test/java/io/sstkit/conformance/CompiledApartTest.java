package io.sstkit.conformance;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.spi.ToolProvider;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * Programs that call the API run without the launcher's limits on inlining. There, only their
 * length keeps these methods from being inlined; their comments say why that matters.
 */
class CompiledApartTest {
    /** HotSpot's default FreqInlineSize. */
    private static final int LONGEST_INLINED = 325;

    @ParameterizedTest
    @CsvSource({
        "io.sstkit.writer.mutation.RowBuilder, write",
        "io.sstkit.format.row.RowEncoder, writeCell"
    })
    void isTooLongToInline(String className, String method) {
        String listing = disassemble(className).replace("\r", "") + "\n";
        int start = listing.indexOf(" " + method + "(");
        assertThat(start).isPositive();
        int lastOffset =
                listing.substring(start, listing.indexOf("\n\n", start))
                        .lines()
                        .filter(line -> line.matches(" +\\d+: [a-z].*"))
                        .mapToInt(line -> Integer.parseInt(line.split(":", 2)[0].strip()))
                        .max()
                        .orElseThrow();

        assertThat(lastOffset + 1).isGreaterThan(LONGEST_INLINED);
    }

    private static String disassemble(String className) {
        StringWriter listing = new StringWriter();
        PrintWriter out = new PrintWriter(listing, true);
        String classPath = System.getProperty("java.class.path");
        ToolProvider.findFirst("javap")
                .orElseThrow()
                .run(out, out, "-c", "-p", "-cp", classPath, className);
        return listing.toString();
    }
}

package io.sstkit.tools.cli;

import static io.sstkit.core.error.InvalidRequestException.wrongValue;

import io.sstkit.core.error.InvalidRequestException;
import io.sstkit.core.row.Times;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import picocli.CommandLine.TypeConversionException;

/** What load and consume do to the columns of each record, as a mixin. */
public final class ColumnOptions {
    @Option(
            names = "--set",
            paramLabel = "'COLUMN = EXPR'",
            description =
                    "Compute a column in CQL, as in 'day = to_date(at)'. Repeat it for each column; start it with 'TABLE:' for one table of several.")
    public List<String> assignments = new ArrayList<>();

    @Option(names = "--ignore-extra-fields", description = "Drop the fields that match no column.")
    public boolean ignoreExtraFields;

    @Option(
            names = "--ttl",
            paramLabel = "DURATION",
            description =
                    "Have the data expire after this long; 0 for never. Default: as the table"
                            + " says.")
    private @Nullable String ttl;

    @Option(
            names = "--ttl-from",
            paramLabel = "FIELD",
            description =
                    "Count each record's TTL from the time in this field. That time is also the write time, unless the mapping gives one.")
    private @Nullable String field;

    public Optional<String> ttlField() {
        return Optional.ofNullable(field);
    }

    public OptionalLong ttl() {
        return parseTtl(ttl);
    }

    /** Reads the value of {@code --ttl}, which is null if it was not given. */
    public static OptionalLong parseTtl(@Nullable String ttl) {
        if (ttl == null) {
            return OptionalLong.empty();
        }
        try {
            Duration life = new DurationConverter().convert(ttl);
            if (life.toMillisPart() == 0 && life.toSeconds() <= Times.MAX_TTL) {
                return OptionalLong.of(life.toSeconds());
            }
        } catch (TypeConversionException notADuration) {
            throw refusal(ttl);
        }
        throw refusal(ttl);
    }

    private static InvalidRequestException refusal(String given) {
        String range = "from 0 to " + Times.MAX_TTL + " seconds (20 years), such as 3600 or 7d";
        return wrongValue("--ttl", given, range);
    }
}

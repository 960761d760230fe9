package io.sstkit.ingest.load;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.sstkit.core.error.InvalidRequestException;
import io.sstkit.ingest.input.FileName;
import io.sstkit.ingest.input.Input;
import io.sstkit.ingest.load.rejects.Mending;
import io.sstkit.ingest.mapping.Mapping.FileFact;
import io.sstkit.ingest.mapping.Mapping.FromFile;
import io.sstkit.ingest.parquet.ParquetInputs;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** What the mappings take from the name and path of each input. */
final class FileTexts {
    /** By the input's name. A null value has no entry. */
    private final Map<String, Map<FromFile, byte[]>> texts = new HashMap<>();

    private final Map<Input, Instant> dates;

    /** Refuses an input that does not have what is asked of it. */
    FileTexts(List<FromFile> sources, List<Input> inputs) {
        boolean needsDates = sources.stream().anyMatch(source -> source.fact().isDate());
        dates = needsDates ? NamedTimes.datesOf(inputs, "the mapping") : Map.of();
        for (Input input : sources.isEmpty() ? List.<Input>of() : inputs) {
            if (Mending.isRejectsFile(input)) {
                throw refusal(
                        input,
                        "holds rejects, which have neither the name nor the numbers that the mapping took from their input",
                        "Mend the records in that input, and load it again.");
            }
            Map<FromFile, byte[]> own = new LinkedHashMap<>();
            for (FromFile source : sources) {
                String text = textOf(source, input);
                if (text != null) {
                    own.put(source, text.getBytes(UTF_8));
                }
            }
            texts.put(input.name(), own);
        }
    }

    Map<FromFile, byte[]> of(Input input) {
        return texts.getOrDefault(input.name(), Map.of());
    }

    /** Files with the same bytes hold the same records only if this is the same too. */
    String joined(Input input) {
        return of(input).values().stream()
                .map(text -> new String(text, UTF_8) + '\0')
                .collect(Collectors.joining());
    }

    private @Nullable String textOf(FromFile source, Input input) {
        FileFact fact = source.fact();
        return switch (fact) {
            case FILE_NAME -> partOf(input.fileName(), source.argument(), input);
            case FILE_PATH -> partOf(input.listedAs(), source.argument(), input);
            case FILE_DATE ->
                    LocalDate.ofInstant(requireNonNull(dates.get(input)), ZoneOffset.UTC)
                            .toString();
            case FILE_TIME -> requireNonNull(dates.get(input)).toString();
            case FOLDER -> folderOf(source.argument(), input);
            case RECORD_NUMBER -> null;
        };
    }

    /** A file that is compressed later must still give the same rows. */
    private static @Nullable String partOf(String stored, String pattern, Input input) {
        String name = FileName.withoutCompression(stored);
        if (pattern.isEmpty()) {
            return name;
        }
        Matcher found = Pattern.compile(pattern).matcher(name);
        if (!found.find()) {
            throw refusal(
                    input,
                    "gives the mapping no value, as '"
                            + name
                            + "' does not match '"
                            + pattern
                            + "'",
                    "Rename the file, or change the pattern.");
        }
        return found.group(Math.min(1, found.groupCount()));
    }

    private static @Nullable String folderOf(String name, Input input) {
        for (ParquetInputs.Partition folder : ParquetInputs.partitionsOf(input)) {
            if (folder.name().equals(name)) {
                return folder.isNull() ? null : folder.value();
            }
        }
        throw refusal(
                input,
                "lies in no folder named " + name + "=VALUE, which the mapping needs",
                "Move the file into one, or take the value with filepath('PATTERN').");
    }

    private static InvalidRequestException refusal(Input input, String fault, String wayOn) {
        return new InvalidRequestException(
                input.name() + " " + fault + ". Nothing was loaded.\n" + wayOn);
    }
}

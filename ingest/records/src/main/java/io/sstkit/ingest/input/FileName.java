package io.sstkit.ingest.input;

import java.math.BigInteger;
import java.util.Arrays;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * What a file's path says about its place among other files.
 *
 * <p>Files form a <em>series</em> if their paths differ only in dates and numbers. Endings of
 * formats and compressions do not count, nor does the {@code (1)} of a second download.
 */
public final class FileName {
    private static final Pattern COMPRESSION =
            Pattern.compile("(?i)\\.(gz|zstd?|xz|bz2|lz4|lzma|sz|snappy|deflate|z)$");
    private static final Pattern FORMAT =
            Pattern.compile("\\.(csv|tsv|tab|txt|json|jsonl|ndjson|avro)(\\.\\d{1,3})?$");
    private static final Pattern COPY =
            Pattern.compile("(?i)( ?\\(\\d{1,3}\\)|( -)? copy( \\d{1,3})?)+(?=(\\.[^./]+)*$)");
    private static final Pattern UUID =
            Pattern.compile("\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}");
    private static final Pattern ROTATION = Pattern.compile("[-_.]\\d[-_.\\dt]*(?=(\\.[a-z]+)?$)");
    private static final Pattern ROTATED =
            Pattern.compile("(?s)^(.*\\.\\p{Alpha}+)\\.([1-9]\\d{0,2})$");
    static final Pattern NUMBER = Pattern.compile("\\d+");

    /** Stands for a date or a number in a pattern. No path can hold it. */
    static final String ANY = "\0";

    private final String plain;
    private final String uncompressed;

    /** Without the UUID that Spark puts into the names of each run's files. */
    private final String masked;

    private final BigInteger[] numbers;
    private final @Nullable NameDate date;
    private final String series;

    /** The path has / between its parts. */
    public FileName(String path) {
        String name = withoutCompression(withoutCopyMark(path.toLowerCase(Locale.ROOT)));
        uncompressed = name;
        plain = FORMAT.matcher(name).replaceAll("");
        masked = UUID.matcher(plain).replaceAll(ANY);
        numbers =
                NUMBER.matcher(masked)
                        .results()
                        .map(number -> new BigInteger(number.group()))
                        .toArray(BigInteger[]::new);
        NameDate chosen = null;
        // Of a dated folder and a dated file, the file counts. Of "from" and "to", the first does.
        for (NameDate each : NameDate.allIn(masked)) {
            if (chosen == null || masked.substring(chosen.end(), each.start()).contains("/")) {
                chosen = each;
            }
        }
        date = chosen;
        series = date == null ? pattern(masked) : pattern(beforeDate()) + afterDate();
    }

    /** With {@link #ANY} in place of each number. */
    static String pattern(String text) {
        return NUMBER.matcher(text).replaceAll(ANY);
    }

    private String beforeDate() {
        return date == null ? "" : masked.substring(0, date.start());
    }

    private String afterDate() {
        return date == null ? "" : ANY + ANY + pattern(masked.substring(date.end()));
    }

    static String withoutCopyMark(String path) {
        return COPY.matcher(path).replaceAll("");
    }

    public static String withoutCompression(String name) {
        return COMPRESSION.matcher(name).replaceAll("");
    }

    /**
     * The number that logrotate has put after the ending, as in log.csv.2.gz; 0 if there is none.
     */
    public static int rotationOf(String path) {
        Matcher rotated = ROTATED.matcher(withoutCompression(path));
        return rotated.matches() ? Integer.parseInt(rotated.group(2)) : 0;
    }

    /** The path without that number and without a compression's ending. */
    static String withoutRotation(String path) {
        return ROTATED.matcher(withoutCompression(path)).replaceFirst("$1");
    }

    public @Nullable NameDate date() {
        return date;
    }

    /** Equal for the deliveries of one file, whatever their compression. */
    public String plain() {
        return plain;
    }

    /** The path without the number or date that a log's rotation adds; null if it has none. */
    public @Nullable String beforeRotation() {
        String stem = ROTATION.matcher(uncompressed).replaceFirst("");
        return stem.equals(uncompressed) ? null : stem;
    }

    /** Equal for the files of one series. */
    public String series() {
        return series;
    }

    /** Equal for dated paths that differ in nothing but the date. */
    public String withoutDate() {
        return date == null ? plain : beforeDate() + ANY + masked.substring(date.end());
    }

    /**
     * As {@link #withoutDate}, but the folders before the date and the numbers after it may vary.
     */
    public String source() {
        return beforeDate().substring(beforeDate().lastIndexOf('/') + 1) + afterDate();
    }

    /**
     * Whether it has a UUID, as the files of each of Spark's runs do, whose numbers then start
     * anew.
     */
    public boolean hasUuid() {
        return !masked.equals(plain);
    }

    /** Compares by the numbers in the paths, which must be of one series. */
    public int compareNumbers(FileName other) {
        return Arrays.compare(numbers, other.numbers);
    }
}

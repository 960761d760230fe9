package io.sstkit.ingest.csv;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.sstkit.core.text.NameMatcher;
import io.sstkit.ingest.mapping.FieldBinder;
import io.sstkit.ingest.mapping.FieldBinding;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;

/**
 * Recognises a header among the records, as joining files leaves one. Every record is asked about,
 * so nearly all are ruled out by the first byte of some field, and the rest by a hash. Immutable.
 */
final class RepeatedHeader {
    /** What a record is, if it is read as names. */
    enum Likeness {
        NONE,
        SAME_FIELDS,
        /** It names the key, but the records below it would go to the wrong columns. */
        OTHER_FIELDS
    }

    private static final String BYTE_ORDER_MARK = "\uFEFF";

    /** Room for a byte order mark, quotes, gaps and padding beyond the longest name. */
    private static final int SLACK = 32;

    private final Header header;
    private final List<String> own;
    private final NameMatcher known;
    private final int[] hashes;
    private final int maxLength;
    private final boolean[] startsNoName = new boolean[256];

    RepeatedHeader(Header header) {
        this.header = header;
        own = withoutTrailingBlanks(header.names());
        List<String> names = new ArrayList<>(own);
        header.binder().schema().selectAllColumns().forEach(column -> names.add(column.name()));
        known = new NameMatcher(names);
        List<byte[]> spelled = names.stream().map(name -> name.getBytes(UTF_8)).toList();
        hashes = spelled.stream().mapToInt(name -> hash(name, 0, name.length)).sorted().toArray();
        maxLength = SLACK + spelled.stream().mapToInt(name -> name.length).max().orElse(0);
        for (int c = 0; c < startsNoName.length; c++) {
            startsNoName[c] = isLetterOrDigit(c);
        }
        for (byte[] name : spelled) {
            for (int at = 0; at < name.length; at++) {
                if (isLetterOrDigit(name[at])) {
                    startsNoName[Character.toLowerCase(name[at])] = false;
                    startsNoName[Character.toUpperCase(name[at])] = false;
                    break;
                }
            }
        }
    }

    /** Of the record that the decoder's scanner is at. */
    Likeness likenessOf(CsvDecoder decoder) {
        return mayBeNames(decoder.scanner) ? compare(decoder.names()) : Likeness.NONE;
    }

    /** Whether the record starts as only a file does. */
    static boolean startsFile(CsvDecoder decoder) {
        return decoder.names().get(0).startsWith(BYTE_ORDER_MARK);
    }

    /** False if no header has a field that starts with this byte. */
    boolean mayStartName(byte first) {
        return !startsNoName[first & 0xFF];
    }

    private boolean mayBeNames(CsvScanner scanner) {
        byte[] text = scanner.text();
        for (int field = 0; field < scanner.fieldCount(); field++) {
            if (scanner.length(field) > 0 && startsNoName[text[scanner.start(field)] & 0xFF]) {
                return false;
            }
        }
        return !own.isEmpty() && scanner.flaw() == null && hasHashesOfNames(scanner);
    }

    private boolean hasHashesOfNames(CsvScanner scanner) {
        byte[] text = scanner.text();
        for (int field = 0; field < scanner.fieldCount(); field++) {
            int start = scanner.start(field);
            int length = scanner.length(field);
            if (length > maxLength
                    || (!scanner.isWhitespace(field)
                            && Arrays.binarySearch(hashes, hash(text, start, start + length))
                                    < 0)) {
                return false;
            }
        }
        return true;
    }

    private Likeness compare(List<String> fields) {
        List<String> names =
                withoutTrailingBlanks(
                        fields.stream().map(name -> name.replace(BYTE_ORDER_MARK, "")).toList());
        if (names.size() != own.size()) {
            return Likeness.NONE;
        }
        if (IntStream.range(0, own.size()).allMatch(i -> isAlike(own.get(i), names.get(i)))) {
            return Likeness.SAME_FIELDS;
        }
        FieldBinder binder = header.binder();
        List<FieldBinding> bound =
                names.stream().map(name -> binder.find(name, -1)).filter(Objects::nonNull).toList();
        boolean isHeader =
                names.stream().allMatch(known::hasLike)
                        && names.stream().distinct().count() == names.size()
                        && binder.missingKey(bound) == null;
        return isHeader ? Likeness.OTHER_FIELDS : Likeness.NONE;
    }

    private static boolean isAlike(String name, String other) {
        return name.isBlank() ? other.isBlank() : new NameMatcher(List.of(name)).hasLike(other);
    }

    private static List<String> withoutTrailingBlanks(List<String> names) {
        int count = names.size();
        while (count > 0 && names.get(count - 1).isBlank()) {
            count--;
        }
        return names.subList(0, count);
    }

    /** Of the ASCII letters and digits alone, so that all spellings of a name agree. */
    private static int hash(byte[] text, int start, int end) {
        int hash = 0;
        for (int at = start; at < end; at++) {
            hash = isLetterOrDigit(text[at]) ? 31 * hash + Character.toLowerCase(text[at]) : hash;
        }
        return hash;
    }

    private static boolean isLetterOrDigit(int c) {
        return c > 0 && c < 0x80 && Character.isLetterOrDigit(c);
    }
}

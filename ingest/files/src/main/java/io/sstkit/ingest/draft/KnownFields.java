package io.sstkit.ingest.draft;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.sstkit.core.cqltype.CqlType;
import io.sstkit.core.cqltype.ListType;
import io.sstkit.core.cqltype.MapType;
import io.sstkit.core.cqltype.TextOptions;
import io.sstkit.core.cqltype.Types;
import io.sstkit.core.cqltype.UserType;
import io.sstkit.core.error.SstkitException;
import io.sstkit.core.text.Identifiers;
import io.sstkit.core.text.NameMatcher;
import io.sstkit.ingest.draft.RecordInputs.Heading;
import io.sstkit.ingest.input.DeclaredField;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The fields that headers and schemas name, and what their declared types become. */
final class KnownFields {
    /** What an export says about a column. A load takes it with no column of its own. */
    private static final Pattern CELL_FACT =
            Pattern.compile("(?i)\\s*\"?(ttl|writetime|maxwritetime|cellpaths)\"?\\s*\\(.*\\)\\s*");

    private static final Pattern UNNAMED_VALUE =
            Pattern.compile("field (\\d+) has a value, but neither a name nor a column");

    private final Map<String, DeclaredField> fields = new LinkedHashMap<>();

    /** Why each field that lost its declared type did. */
    private final Map<String, String> doubts = new TreeMap<>();

    /** The fields without a name that have had no value, as those that pad a spreadsheet. */
    private final Set<String> padding = new HashSet<>();

    KnownFields(List<Heading> headings, TextOptions text) {
        for (Heading heading : headings) {
            NameMatcher earlier = new NameMatcher(fields.keySet());
            Set<String> own = new HashSet<>();
            for (int position = 0; position < heading.fields().size(); position++) {
                DeclaredField field = heading.fields().get(position);
                String name = field.name().strip();
                if (heading.mayBeRecord()) {
                    requireName(name, heading, text);
                }
                String standIn = DeclaredField.unnamed(position);
                if (name.isEmpty()
                        && fields.putIfAbsent(standIn, DeclaredField.untyped(standIn)) == null) {
                    padding.add(standIn);
                }
                if (name.isEmpty() || CELL_FACT.matcher(name).matches()) {
                    continue;
                }
                if (!own.add(name) && field.type() == null) {
                    throw new SstkitException(
                            heading.input()
                                    + ": two fields are called '"
                                    + name
                                    + "'. Rename one, or give --skip-lines 1 --no-header.");
                }
                String known = Objects.requireNonNullElse(earlier.find(name), name);
                fields.merge(known, field, KnownFields::either);
                padding.remove(known);
            }
        }
    }

    private static void requireName(String name, Heading heading, TextOptions text) {
        ScalarProfile value = new ScalarProfile(text, false);
        byte[] utf8 = name.getBytes(UTF_8);
        value.addField(utf8, 0, utf8.length);
        if (value.type() != null && !Types.TEXT.equals(value.type())) {
            throw new SstkitException(
                    heading.input()
                            + ": the first line has '"
                            + name
                            + "', so it may be a header or a record. Give --header or --no-header.");
        }
    }

    /** Where inputs disagree, the values decide. */
    private static DeclaredField either(DeclaredField a, DeclaredField b) {
        return Objects.equals(a.type(), b.type())
                ? (a.isFinerThanMillis() ? a : b)
                : DeclaredField.untyped(a.name());
    }

    /** The type of each field in the probe. Text shows whether a timestamp would lose digits. */
    Map<String, CqlType> probeTypes() {
        Map<String, CqlType> types = new LinkedHashMap<>();
        fields.forEach(
                (name, field) -> {
                    CqlType type = Objects.requireNonNullElse(field.type(), Types.TEXT);
                    types.put(name, field.isFinerThanMillis() ? timestampsAsText(type) : type);
                });
        types.keySet().removeAll(padding);
        return types;
    }

    private static CqlType timestampsAsText(CqlType type) {
        List<CqlType> parts = type.subtypes().stream().map(KnownFields::timestampsAsText).toList();
        return switch (type.kind()) {
            case TIMESTAMP -> Types.TEXT;
            case LIST -> new ListType(parts.get(0), true);
            case MAP -> new MapType(parts.get(0), parts.get(1), true);
            case USER -> DeclaredField.struct(((UserType) type).fieldNames(), parts);
            default -> type;
        };
    }

    /**
     * Adapts the probe to a record that failed: an unnamed field gets a column, or a typed one
     * becomes text. Returns false if neither applies.
     */
    boolean widen(BadRecordException failure) {
        Matcher unnamed = UNNAMED_VALUE.matcher(failure.reason);
        if (unnamed.lookingAt()) {
            return padding.remove(DeclaredField.unnamed(Integer.parseInt(unnamed.group(1)) - 1));
        }
        Map<String, CqlType> probed = probeTypes();
        for (Map.Entry<String, String> column : ColumnNames.of(fields.keySet()).entrySet()) {
            String name = column.getKey();
            String prefix = "column " + Identifiers.quoteIfNeeded(column.getValue()) + ": ";
            if (failure.reason.startsWith(prefix) && !Types.TEXT.equals(probed.get(name))) {
                fields.put(name, new DeclaredField(name, Types.TEXT, false));
                doubts.put(name, failure.reason.substring(prefix.length()).split("\\. ", 2)[0]);
                return true;
            }
        }
        return false;
    }

    /** The frozen type that the field is drafted with. */
    CqlType typeOf(String name, FieldProfile profile) {
        DeclaredField field = fields.get(name);
        CqlType declared = field == null ? null : field.type();
        if (field == null || declared == null) {
            return Objects.requireNonNullElse(profile.type(), Types.TEXT);
        }
        CqlType seen = profile.scalars.type();
        boolean losesNothing =
                declared.equals(Types.TIMESTAMP) && (seen == null || seen.equals(declared));
        return field.isFinerThanMillis() && !losesNothing ? timestampsAsText(declared) : declared;
    }

    /** Why the field is text although it looks like more; empty if there is nothing to say. */
    String doubtOf(String name, FieldProfile profile) {
        DeclaredField field = fields.get(name);
        boolean isInferred = field == null || field.type() == null || field.isFinerThanMillis();
        String seen =
                profile.type() == null
                        ? "its values differ in shape, or a collection holds a null"
                        : profile.scalars.doubt();
        return doubts.getOrDefault(name, isInferred && seen != null ? seen : "");
    }
}

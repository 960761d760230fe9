package io.sstkit.parquet.format;

import static org.apache.parquet.format.FieldRepetitionType.OPTIONAL;
import static org.apache.parquet.format.FieldRepetitionType.REPEATED;
import static org.apache.parquet.format.FieldRepetitionType.REQUIRED;

import io.sstkit.core.cqltype.CqlType;
import io.sstkit.core.cqltype.CqlType.Kind;
import io.sstkit.core.cqltype.UserType;
import io.sstkit.core.cqltype.ValueKind;
import io.sstkit.core.cqltype.ValueSource;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import org.apache.parquet.format.SchemaElement;

/**
 * A CQL type that is to be a field of a new file. Each CQL decimal has its own scale and any number
 * of digits, where a Parquet column has one of each. So those are {@linkplain #measure measured}
 * before the first row is written.
 */
public final class ExportField {
    /** A number has more digits, or a larger scale, than those that were measured. */
    public static final class OutgrownException extends RuntimeException {
        private static final long serialVersionUID = 1L;
    }

    private final String name;
    private final CqlType type;
    private final List<ExportField> children = new ArrayList<>();
    private final boolean needsMeasuring;
    private long wholeDigits;
    private int scale;

    public ExportField(String name, CqlType type) {
        this.name = name;
        this.type = type;
        needsMeasuring = type.contains(Kind.DECIMAL) || type.contains(Kind.VARINT);
        List<CqlType> parts = partsOf(type);
        for (int i = 0; i < parts.size(); i++) {
            children.add(new ExportField(nameOfPart(i), parts.get(i)));
        }
    }

    /** The types of the fields that it has in Parquet. */
    static List<CqlType> partsOf(CqlType type) {
        return type.kind() == Kind.DURATION ? ParquetField.DURATION_TYPES : type.subtypes();
    }

    private String nameOfPart(int index) {
        return switch (ValueKind.of(type)) {
            case LIST -> "element";
            case MAP -> index == 0 ? "key" : "value";
            case DURATION -> ParquetField.DURATION_FIELDS.get(index);
            default ->
                    type instanceof UserType user
                            ? user.fieldNames().get(index)
                            : "_" + (index + 1);
        };
    }

    public String name() {
        return name;
    }

    public CqlType type() {
        return type;
    }

    public boolean needsMeasuring() {
        return needsMeasuring;
    }

    /** Makes room for the numbers in a value. */
    public void measure(ValueSource value) {
        if (!needsMeasuring || value.isNull()) {
            return;
        }
        if (children.isEmpty()) {
            BigDecimal number = value.asDecimal();
            wholeDigits = Math.max(wholeDigits, (long) number.precision() - number.scale());
            scale = Math.max(scale, number.scale());
            return;
        }
        value.openElements();
        int index = 0;
        for (ValueSource part = value.nextElement(); part != null; part = value.nextElement()) {
            children.get(index++ % children.size()).measure(part);
        }
    }

    /** Whether it has numbers that no Parquet decimal holds, which are then written as text. */
    public boolean hasNumbersAsText() {
        return wholeDigits + scale > SchemaElements.MAX_DIGITS
                || children.stream().anyMatch(ExportField::hasNumbersAsText);
    }

    /** Appends its part of the schema. */
    void describe(List<SchemaElement> schema) {
        ValueKind kind = ValueKind.of(type);
        if (children.isEmpty()) {
            schema.add(
                    needsMeasuring && !hasNumbersAsText()
                            ? SchemaElements.decimal(name, wholeDigits + scale, scale)
                            : SchemaElements.scalar(name, type));
        } else if (kind == ValueKind.LIST || kind == ValueKind.MAP) {
            String wrapper = kind == ValueKind.MAP ? "key_value" : "list";
            schema.add(SchemaElements.collection(name, kind == ValueKind.MAP));
            schema.add(SchemaElements.group(wrapper, REPEATED, children.size()));
        } else {
            schema.add(SchemaElements.group(name, OPTIONAL, children.size()));
        }
        int first = schema.size();
        children.forEach(child -> child.describe(schema));
        if (kind == ValueKind.MAP) {
            schema.get(first).setRepetition_type(REQUIRED);
        }
    }
}

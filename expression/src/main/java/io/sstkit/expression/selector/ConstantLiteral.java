package io.sstkit.expression.selector;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.sstkit.core.bytes.ByteWriter;
import io.sstkit.core.cql.Token;
import io.sstkit.core.cql.Token.Kind;
import io.sstkit.core.cqltype.CqlType;
import io.sstkit.core.cqltype.TextOptions;
import io.sstkit.core.cqltype.Types;
import io.sstkit.core.error.MalformedValueException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Instant;

/** A constant, which like Cassandra's suits only the types that its form allows. */
final class ConstantLiteral implements Operand {

    private final Token at;
    private final String text;

    /** The kind of its token, but DURATION for P1D and FLOAT for NaN. Only a boolean is a WORD. */
    private final Kind form;

    private final Instant now;

    /** The timestamp 'now' stands for {@code now}. */
    ConstantLiteral(Token at, String text, Instant now) {
        this.now = now;
        this.at = at;
        this.text = text;
        if (at.isConstant() || at.is("true") || at.is("false")) {
            form = at.kind();
        } else {
            form = isIsoDuration(text) ? Kind.DURATION : Kind.FLOAT;
        }
    }

    /** Whether a word is like P1D or PT5M. */
    static boolean isIsoDuration(String word) {
        return word.startsWith("P") && word.matches("P(?=.*\\d)(\\d+[YMWD])*(T(\\d+[HMS])+)?");
    }

    @Override
    public String name() {
        return form == Kind.STRING ? "'" + text + "'" : text;
    }

    @Override
    public CqlType preferredType() {
        return switch (form) {
            case STRING -> text.getBytes(UTF_8).length == text.length() ? Types.ASCII : Types.TEXT;
            case INTEGER -> {
                int bits = new BigInteger(text).bitLength();
                yield bits < Integer.SIZE
                        ? Types.INT
                        : bits < Long.SIZE ? Types.BIGINT : Types.VARINT;
            }
            case FLOAT -> isExactAsDouble() ? Types.DOUBLE : Types.DECIMAL;

            case UUID -> text.charAt(14) == '1' ? Types.TIMEUUID : Types.UUID;
            case BLOB -> Types.BLOB;
            case DURATION -> Types.DURATION;
            default -> Types.BOOLEAN;
        };
    }

    private boolean isExactAsDouble() {
        double number = Double.parseDouble(text);
        return Double.isFinite(number) && number != 0
                ? new BigDecimal(text).compareTo(BigDecimal.valueOf(number)) == 0
                : number == 0 || at.kind() != Kind.FLOAT;
    }

    @Override
    public Fit fit(CqlType wanted) {
        boolean suits =
                switch (wanted.kind()) {
                    case TEXT, ASCII, INET -> form == Kind.STRING;
                    case TIMESTAMP, LEGACY_DATE, DATE, TIME ->
                            form == Kind.STRING || form == Kind.INTEGER;
                    case TINYINT, SMALLINT, INT, BIGINT, VARINT, COUNTER -> form == Kind.INTEGER;
                    case FLOAT, DOUBLE, DECIMAL -> form == Kind.INTEGER || form == Kind.FLOAT;
                    case UUID, TIMEUUID, LEXICAL_UUID -> form == Kind.UUID;
                    case BOOLEAN -> form == Kind.WORD;
                    case BLOB, COMPOSITE -> form == Kind.BLOB;
                    case DURATION -> form == Kind.DURATION;
                    default -> false;
                };
        return !suits ? Fit.NONE : wanted.equals(preferredType()) ? Fit.EXACT : Fit.WEAK;
    }

    @Override
    public Selector as(CqlType wanted) {
        try {
            return Selector.constant(name(), wanted, parse(wanted));
        } catch (MalformedValueException e) {
            throw at.error(e.problem());
        } catch (NumberFormatException e) {
            throw at.error(at.describe() + " is out of range for " + wanted);
        }
    }

    private byte[] parse(CqlType type) {
        ByteWriter out = new ByteWriter();
        switch (type.kind()) {
            case FLOAT -> out.writeInt(Float.floatToIntBits(Float.parseFloat(withinDoubles())));
            case DOUBLE ->
                    out.writeLong(Double.doubleToLongBits(Double.parseDouble(withinDoubles())));
            case COMPOSITE -> out.write(Types.BLOB.parse(text, TextOptions.DEFAULT));
            case TIMESTAMP, LEGACY_DATE, DATE, TIME ->
                    out.write(TimeLiterals.parse(type, text, now));
            default -> out.write(type.parse(text, TextOptions.DEFAULT));
        }
        type.validate(out.array(), 0, out.size());
        return out.toByteArray();
    }

    /** A node refuses 1e999, though it takes 1e50 for an infinite float. */
    private String withinDoubles() {
        if (at.kind() == Kind.FLOAT && Double.isInfinite(Double.parseDouble(text))) {
            throw new NumberFormatException(text);
        }
        return text;
    }
}

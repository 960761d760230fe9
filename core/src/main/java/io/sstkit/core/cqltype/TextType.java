package io.sstkit.core.cqltype;

import io.sstkit.core.bytes.ByteWriter;
import io.sstkit.core.text.Ascii;
import io.sstkit.core.text.Expected;
import io.sstkit.core.text.Quotes;
import io.sstkit.core.text.Utf8;

/** text and ascii: the characters as UTF-8, in the order of their bytes. */
final class TextType extends ScalarType {
    TextType(Kind kind, String name) {
        super(kind, name, VARIABLE, VARIABLE, Quoted.IN_JSON_AND_CQL);
    }

    @Override
    void check(byte[] bytes, int off, int len) {
        if (kind() == Kind.TEXT) {
            Utf8.validate(bytes, off, len);
        } else if (Ascii.skipAscii(bytes, off, off + len) != off + len) {
            throw Expected.but("only ASCII characters", bytes, off, len);
        }
    }

    @Override
    void parseValue(byte[] text, int off, int len, TextOptions options, ByteWriter out) {
        check(text, off, len);
        out.writeLoosely(text, off, len);
    }

    @Override
    void spellBare(Spelling spelling, byte[] bytes, int off, int len, ByteWriter out) {
        if (spelling.isJson()) {
            Quotes.escapeJson(bytes, off, len, out);
        } else if (spelling == Spelling.LITERAL) {
            Quotes.escapeCql(bytes, off, len, out);
        } else {
            out.write(bytes, off, len);
        }
    }
}

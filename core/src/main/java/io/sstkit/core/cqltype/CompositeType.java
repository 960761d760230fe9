package io.sstkit.core.cqltype;

import io.sstkit.core.bytes.ByteWriter;
import io.sstkit.core.bytes.Bytes;
import io.sstkit.core.error.MalformedValueException;
import java.util.ArrayList;
import java.util.List;

/**
 * A partition key of several columns: for each, a u16 length, the bytes and a zero byte. Split one
 * with an {@link ElementCursor} or {@link #split}.
 */
public final class CompositeType extends SequenceType {
    private static final int MAX_COMPONENT_LENGTH = 0xFFFF;

    public CompositeType(List<CqlType> components) {
        super(Kind.COMPOSITE, VARIABLE, Elements.frozen(components));
    }

    public List<CqlType> components() {
        return subtypes();
    }

    @Override
    public String cqlName() {
        return "'" + TypeNames.format(this, false) + "'";
    }

    @Override
    public int beginElement(ByteWriter out) {
        out.writeShort(0);
        return out.size();
    }

    @Override
    public void endElement(int begun, ByteWriter out) {
        Bytes.putShort(out.array(), begun - Short.BYTES, checkedLength(out.size() - begun));
        out.writeByte(0);
    }

    private static int checkedLength(int length) {
        if (length > MAX_COMPONENT_LENGTH) {
            throw new MalformedValueException(
                    "expected a key column of at most 65535 bytes, found " + length);
        }
        return length;
    }

    /** Appends the next component of a key. */
    public void writeComponent(byte[] bytes, int off, int len, ByteWriter out) {
        byte[] target = out.reserve(Short.BYTES + checkedLength(len) + Bytes.OVERRUN);
        Bytes.putShort(target, out.size(), len);
        int end = Bytes.copyLoosely(bytes, off, len, target, out.size() + Short.BYTES);
        target[end] = 0;
        out.setSize(end + 1);
    }

    public byte[] build(List<byte[]> components) {
        ByteWriter out = new ByteWriter();
        for (byte[] component : components) {
            writeComponent(component, 0, component.length, out);
        }
        return out.toByteArray();
    }

    public List<byte[]> split(byte[] bytes, int off, int len) {
        List<byte[]> components = new ArrayList<>();
        ElementCursor cursor = new ElementCursor().open(this, bytes, off, len);
        while (cursor.next()) {
            components.add(Bytes.copy(bytes, cursor.offset(), cursor.length()));
        }
        return components;
    }

    /** "Not static", then each component's form and that of its zero byte, then 38. */
    @Override
    void writeForm(byte[] bytes, int off, int len, ByteWriter out) {
        out.writeByte(ByteComparable.NEXT);
        ElementCursor cursor = new ElementCursor().open(this, bytes, off, len);
        while (cursor.next()) {
            cursor.type().writeNestedForm(bytes, cursor.offset(), cursor.length(), out);
            out.writeByte(ByteComparable.NEXT);
            out.writeByte(0x80);
        }
        out.writeByte(ByteComparable.END);
    }
}

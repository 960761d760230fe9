package io.sstkit.core.cqltype;

import io.sstkit.core.bytes.ByteWriter;
import io.sstkit.core.bytes.Bytes;
import io.sstkit.core.error.MalformedValueException;
import io.sstkit.core.text.Ascii;
import io.sstkit.core.text.Hex;
import io.sstkit.core.text.Quotes;
import java.util.List;
import java.util.Locale;

/**
 * What lists, sets and maps share: a count, then <em>slots</em> whose types take turns through
 * {@link #subtypes}. Values sort slot by slot, then the shorter first.
 */
public abstract class CollectionType extends MultiCellType {
    private final CqlType[] slotTypes;

    /** 0 or 1: picks a slot's type from its index. */
    private final int slotMask;

    CollectionType(Kind kind, List<CqlType> subtypes, boolean frozen) {
        super(kind, Elements.frozen(subtypes), frozen);
        slotTypes = subtypes().toArray(new CqlType[0]);
        slotMask = slotTypes.length - 1;
    }

    final int slots(byte[] bytes, int off, int len) {
        int count = len < Elements.PREFIX ? -1 : Bytes.getInt(bytes, off);
        if (count < 0 || count > len / Elements.PREFIX) {
            throw new MalformedValueException(
                    "expected "
                            + cqlName()
                            + ", but its element count does not fit its "
                            + len
                            + " bytes");
        }
        return count << slotMask;
    }

    /** Whether an element may be null, as in no collection that is stored. */
    public boolean allowsNulls() {
        return false;
    }

    final int slotLength(byte[] bytes, int at, int end) {
        return allowsNulls() ? Elements.length(bytes, at, end) : elementLength(bytes, at, end);
    }

    static int elementLength(byte[] bytes, int at, int end) {
        int length = Elements.length(bytes, at, end);
        if (length < 0) {
            throw new MalformedValueException(
                    "expected an element, but found null inside a collection");
        }
        return length;
    }

    @Override
    public final int beginValue(ByteWriter out) {
        return Elements.begin(out);
    }

    @Override
    public final void appendCell(
            int begun,
            byte[] path,
            int pathOff,
            int pathLen,
            byte[] value,
            int valueOff,
            int valueLen,
            ByteWriter out) {
        if (kind() != Kind.LIST) {
            Elements.write(path, pathOff, pathLen, out);
        }
        if (kind() != Kind.SET) {
            Elements.write(value, valueOff, valueLen, out);
        }
    }

    @Override
    public final void endValue(int begun, ByteWriter out) {
        byte[] bytes = out.array();
        int first = begun + Elements.PREFIX;
        int slots = 0;
        int previous = -1;
        boolean inOrder = true;
        for (int at = first; at < out.size(); slots++) {
            int length = elementLength(bytes, at, out.size());
            if (kind() != Kind.LIST && (slots & slotMask) == 0) {
                inOrder =
                        inOrder
                                && (previous < 0
                                        || EntrySort.compare(slotTypes[0], bytes, previous, at)
                                                < 0);
                previous = at;
            }
            at = Elements.after(at, length);
        }
        int count = slots >> slotMask;
        if (!inOrder) {
            count = EntrySort.sortDistinct(slotTypes[0], kind() == Kind.MAP, first, count, out);
        }
        Bytes.putInt(out.array(), begun, count);
    }

    @Override
    public final void endStoredValue(int begun, int cells, ByteWriter out) {
        Bytes.putInt(out.array(), begun, cells);
    }

    @Override
    final int compareValues(byte[] a, int aOff, int aLen, byte[] b, int bOff, int bLen) {
        int aSlots = slots(a, aOff, aLen);
        int bSlots = slots(b, bOff, bLen);
        int aAt = aOff + Elements.PREFIX;
        int bAt = bOff + Elements.PREFIX;
        for (int i = 0; i < Math.min(aSlots, bSlots); i++) {
            int aLength = elementLength(a, aAt, aOff + aLen);
            int bLength = elementLength(b, bAt, bOff + bLen);
            aAt += Elements.PREFIX;
            bAt += Elements.PREFIX;
            int order = slotTypes[i & slotMask].compare(a, aAt, aLength, b, bAt, bLength);
            if (order != 0) {
                return order;
            }
            aAt += aLength;
            bAt += bLength;
        }
        return Integer.compare(aSlots, bSlots);
    }

    @Override
    final String unfrozenName() {
        return kind().name().toLowerCase(Locale.ROOT) + subtypeNames();
    }

    @Override
    final void spell(Spelling spelling, byte[] bytes, int off, int len, ByteWriter out) {
        if (spelling == Spelling.DUMP) {
            Hex.write(bytes, off, len, out);
            return;
        }
        boolean braces = kind() == Kind.MAP || (kind() == Kind.SET && !spelling.isJson());
        out.writeByte(braces ? '{' : '[');
        int slots = slots(bytes, off, len);
        int at = off + Elements.PREFIX;
        for (int i = 0; i < slots; i++) {
            if (i > 0) {
                Ascii.write((i & slotMask) == 0 ? ", " : ": ", out);
            }
            int length = slotLength(bytes, at, off + len);
            int start = out.size();
            if (length < 0) {
                Ascii.write("null", out);
            } else {
                slotTypes[i & slotMask].write(
                        spelling.nested(), bytes, at + Elements.PREFIX, length, out);
            }
            if (spelling.isJson() && kind() == Kind.MAP && (i & 1) == 0) {
                Quotes.makeJsonString(out, start);
            }
            at = Elements.after(at, length);
        }
        out.writeByte(braces ? '}' : ']');
    }
}

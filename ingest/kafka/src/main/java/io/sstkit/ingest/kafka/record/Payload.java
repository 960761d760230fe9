package io.sstkit.ingest.kafka.record;

import java.util.Arrays;
import org.apache.kafka.common.header.Header;
import org.jspecify.annotations.Nullable;

/** The key or the value of a message. */
public final class Payload {
    /** "key" or "value". */
    final String name;

    byte[] bytes = {};
    int offset;
    int length = Message.ABSENT;

    final Message message;
    private final String schemaHeaderName;

    Payload(Message message, String name) {
        this.message = message;
        this.name = name;
        this.schemaHeaderName = "__" + name + "_schema_id";
    }

    /** Borrows the bytes. The length is {@link Message#ABSENT} for null. */
    public void set(byte[] newBytes, int newOffset, int newLength) {
        bytes = newBytes;
        offset = newOffset;
        length = newLength;
    }

    boolean isNull() {
        return length == Message.ABSENT;
    }

    boolean startsWith(int first) {
        return length > 0 && bytes[offset] == (byte) first;
    }

    /** What the registry's serializer may have put in a header in place of a prefix. */
    byte @Nullable [] schemaHeader() {
        Header header = message.lastHeader(schemaHeaderName);
        return header == null ? null : header.value();
    }

    /** A copy, or null if the payload is. */
    public byte @Nullable [] toByteArray() {
        return isNull() ? null : Arrays.copyOfRange(bytes, offset, offset + length);
    }
}

package io.sstkit.ingest.json;

import com.fasterxml.jackson.core.JsonToken;
import io.sstkit.core.bytes.ByteWriter;
import io.sstkit.core.cqltype.Types;

/** Tells a visitor all that JSON records hold, for when there is no table. For one thread. */
final class JsonWalker {
    private final JsonVisitor records;

    JsonWalker(JsonVisitor records) {
        this.records = records;
    }

    /** Walks the rest of a record that has just been opened. */
    void walkMembers(JsonScanner json) {
        int start = json.tokenStart();
        walk(json, JsonToken.START_OBJECT, records);
        Types.TEXT.validate(json.text(), start, json.position() - start);
    }

    private static void walk(JsonScanner json, JsonToken token, JsonVisitor visitor) {
        byte[] text = json.text();
        int start = json.tokenStart();
        int items = 0;
        switch (token) {
            case VALUE_NULL -> visitor.nothing();
            case VALUE_STRING -> {
                if (json.hasEscapes()) {
                    ByteWriter content = json.unescape();
                    visitor.string(content.array(), 0, content.size());
                } else {
                    visitor.string(text, start + 1, json.position() - start - 2);
                }
            }
            case START_ARRAY -> {
                JsonVisitor elements = visitor.array();
                for (; json.hasNextBefore(']'); items++) {
                    walk(json, json.nextValue(), elements);
                }
                visitor.end(text, start, json.position() - start, items);
            }
            case START_OBJECT -> {
                visitor.object();
                for (; json.hasNextBefore('}'); items++) {
                    JsonVisitor field = visitor.field(json.nextName());
                    walk(json, json.nextValue(), field);
                }
                visitor.end(text, start, json.position() - start, items);
            }
            default -> visitor.literal(text, start, json.position() - start);
        }
    }
}

package io.sstkit.ingest.kafka.record;

import io.sstkit.core.text.NameMatcher;
import io.sstkit.ingest.mapping.MutationBuilder;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A JSON object or Avro record, whose fields can be looked at before it is decoded. A value of
 * another kind has no fields. It borrows its message's bytes, and is reused for the next message.
 */
interface Struct {
    /** What {@link #indexOf} gives for a field that is not there. */
    int NONE = -1;

    /** Opens the payloads of one format. For one thread. */
    interface Reader {
        /** Null if the payload is not of this format. */
        @Nullable Struct open(Payload payload);
    }

    /** Equal only for structs of the same schema; null if it has none. */
    @Nullable Object schema();

    /** The name that Kafka Connect gave its schema, or an empty string. */
    String connectName();

    /** False if a glance shows that it has none of the fields by which change events are known. */
    boolean mayBeEvent();

    /** Whether the whole of it is null. */
    boolean isNull();

    /** Whether it is an array, a map or has fields, and so is no single value. */
    boolean isNested();

    /** How many bytes it takes in its message. */
    int length();

    int size();

    /** The same as {@link #length()}, for one field. */
    int length(int index);

    String name(int index);

    default List<String> names() {
        return IntStream.range(0, size()).mapToObj(this::name).toList();
    }

    int indexOf(String name);

    /** Null if the field is, or if the index is {@link #NONE}. */
    @Nullable Struct struct(int index);

    /** A string's content, bytes in Base64, or else JSON. Null as for {@link #struct}. */
    @Nullable String text(int index);

    /** Whether the schema says that the field may be null. */
    boolean isOptional(int index);

    /** For a field that is declared as an array: Connect's name of its elements, or their type. */
    @Nullable String elementType(int index);

    /** Whether the value at an index is what the schema gives as the default of a field. */
    boolean isDefaultOf(int field, int index);

    void decode(StructDecoder decoder, MutationBuilder draft);

    /** As {@link #indexOf}, for a name as people type it. */
    default int find(String name) {
        int index = indexOf(name);
        String alike = index == NONE ? new NameMatcher(names()).find(name) : null;
        return alike == null ? index : indexOf(alike);
    }
}

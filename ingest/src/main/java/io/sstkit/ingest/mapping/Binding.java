package io.sstkit.ingest.mapping;

import org.jspecify.annotations.Nullable;

/**
 * What becomes of one field.
 *
 * @param targets where its content goes; none if it is dropped
 * @param nested the binder for its own fields, if it is a record that the mapping reaches into
 * @param stray what decoders must {@linkplain Draft#drop tell the draft} when they meet the field
 */
@SuppressWarnings("ArrayRecordComponent") // Walked for every field, and never compared.
public record Binding(Target[] targets, @Nullable Binder nested, @Nullable Stray stray) {
    /** That of a field that is dropped. */
    public static final Binding NONE = new Binding(new Target[0], null, null);

    public boolean isDropped() {
        return targets.length == 0 && nested == null;
    }
}

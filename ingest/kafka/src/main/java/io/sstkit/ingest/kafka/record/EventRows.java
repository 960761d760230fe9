package io.sstkit.ingest.kafka.record;

import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** How the rows of one shape of event are mapped, and how their key relates to the source's. */
record EventRows(Routes routes, Keys keys, KeyFields keyFields, WithheldValues nulls) {
    /** The fields of this table's key that the update may have changed. */
    List<String> changeable(
            @Nullable Struct before,
            Struct after,
            @Nullable Struct key,
            Message message,
            Drafts drafts) {
        List<String> fields = keyFields.outsideKey(after, key);
        boolean isSourcesKey =
                mayBeSourcesKey(fields, after, key, message) && isSourcesKey(message, drafts);
        fields.removeIf(
                name ->
                        (isSourcesKey || keyFields.isImmutable(name))
                                && (before == null || !showsChange(before, after, name, key)));
        return fields;
    }

    private static boolean showsChange(
            Struct before, Struct after, String name, @Nullable Struct key) {
        Filler old = new Filler(before, "");
        return !Objects.equals(old.text(name), after.text(after.indexOf(name)))
                && (!old.looksLikeFiller(name) || old.isReal(name, key));
    }

    static boolean isUnnamed(@Nullable Struct key, Message message) {
        return !message.key().isNull() && (key == null || key.size() == 0);
    }

    /** A key without field names, such as a single value, is known only by what it holds. */
    static boolean mayBeSourcesKey(
            List<String> fields, Struct row, @Nullable Struct key, Message message) {
        return !fields.isEmpty()
                && isUnnamed(key, message)
                && fields.stream().allMatch(name -> row.text(row.indexOf(name)) != null);
    }

    /** Whether the message's key names the row that has been decoded. */
    boolean isSourcesKey(Message message, Drafts drafts) {
        drafts.startOld(message);
        return keys.isKeyOf(message.key(), drafts.row, drafts.old);
    }
}

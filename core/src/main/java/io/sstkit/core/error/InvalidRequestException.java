package io.sstkit.core.error;

import io.sstkit.core.api.Internal;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The request itself is wrong: an option, a schema, or a query that Cassandra would refuse. */
@SuppressWarnings({"InvalidBlockTag", "exports"}) // For the internal members.
public class InvalidRequestException extends SstkitException {
    private static final long serialVersionUID = 1L;

    public InvalidRequestException(String message) {
        super(message);
    }

    public InvalidRequestException(String message, @Nullable Throwable cause) {
        super(message, cause);
    }

    /**
     * Returns the value of an option, unless it is too low.
     *
     * @hidden
     */
    @Internal
    public static long atLeast(String what, long value, long min) {
        if (value < min) {
            throw new InvalidRequestException(
                    what + " is " + value + ", but must be at least " + min + ".");
        }
        return value;
    }

    /**
     * Refuses the value of an option. {@code expected} completes "but must be".
     *
     * @hidden
     */
    @Internal
    public static InvalidRequestException wrongValue(String option, String given, String expected) {
        return new InvalidRequestException(
                option + " is '" + given + "', but must be " + expected + ".");
    }

    /**
     * Returns the value of an option, unless it is out of range.
     *
     * @hidden
     */
    @Internal
    public static long within(String what, long value, long min, long max) {
        if (value < min || value > max) {
            throw new InvalidRequestException(
                    what + " is " + value + ", but must be from " + min + " to " + max + ".");
        }
        return value;
    }

    /**
     * Returns the constant that the value of an option names, in any case.
     *
     * @hidden
     */
    @Internal
    public static <E extends Enum<E>> E oneOf(String option, String given, List<E> choices) {
        List<String> words =
                choices.stream().map(it -> it.name().toLowerCase(Locale.ROOT)).toList();
        int index = words.indexOf(given.toLowerCase(Locale.ROOT));
        if (index < 0) {
            throw wrongValue(
                    option, given, String.join(", ", words).replaceFirst(", (\\w+)$", " or $1"));
        }
        return choices.get(index);
    }
}

package io.sstkit.core.error;

import io.sstkit.core.api.Internal;
import org.jspecify.annotations.Nullable;

/** The request itself is wrong: an option, a schema, or a query that Cassandra would refuse. */
@SuppressWarnings("InvalidBlockTag") // Error Prone does not know the standard tag "hidden".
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
}

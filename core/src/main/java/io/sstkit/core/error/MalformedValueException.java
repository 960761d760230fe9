package io.sstkit.core.error;

import io.sstkit.core.api.Internal;
import org.jspecify.annotations.Nullable;

/**
 * Text or bytes that are not what they should be. The message says what was expected; whoever knows
 * the file, line or offset catches this and says where.
 */
@SuppressWarnings({"InvalidBlockTag", "exports"}) // For the internal member.
public class MalformedValueException extends SstkitException {
    private static final long serialVersionUID = 1L;

    private boolean forUsers;

    public MalformedValueException(String message) {
        super(message);
    }

    public MalformedValueException(String message, @Nullable Throwable cause) {
        super(message, cause);
    }

    /**
     * The message without its advice, if that names one of the loader's options, such as
     * --date-format. It is for callers that have no such options.
     */
    public String problem() {
        return forCommand(getMessage())
                .replaceFirst("(?:[:;]|, or) (?:(?![:;] |, or )[^']){0,200}--[a-z][^']*$", "");
    }

    /**
     * Marks this as about to reach a program as it is, and returns it.
     *
     * @hidden
     */
    @Internal
    public MalformedValueException forUsers() {
        forUsers = true;
        return this;
    }

    @Override
    boolean isForUsers() {
        return forUsers;
    }
}

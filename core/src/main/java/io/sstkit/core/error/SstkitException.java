package io.sstkit.core.error;

import io.sstkit.core.api.Internal;
import org.jspecify.annotations.Nullable;

/** Work that failed for a reason that its message explains in full, without a stack trace. */
@SuppressWarnings({"InvalidBlockTag", "exports"}) // For the internal member.
public class SstkitException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    public SstkitException(String message) {
        super(message);
    }

    public SstkitException(String message, @Nullable Throwable cause) {
        super(message, cause);
    }

    /** If it advises options of the command, its last line says what a program calls them. */
    @Override
    public String getMessage() {
        String message = String.valueOf(super.getMessage());
        return isForUsers() ? forProgram(message) : forCommand(message);
    }

    /** False if this is only a part of the message that someone else will throw. */
    boolean isForUsers() {
        return true;
    }

    /**
     * Text that may quote messages, without their lines for programs.
     *
     * @hidden
     */
    @Internal
    public static String forCommand(String text) {
        return text.contains("--") ? OptionNames.strip(text) : text;
    }

    /**
     * A message or warning, ending with what a program calls the options that it advises.
     *
     * @hidden
     */
    @Internal
    public static String forProgram(String text) {
        String message = forCommand(text);
        return message.contains("--") ? message + OptionNames.lineFor(message) : message;
    }
}

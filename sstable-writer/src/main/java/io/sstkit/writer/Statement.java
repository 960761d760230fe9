package io.sstkit.writer;

import io.sstkit.writer.statement.Template;
import org.jspecify.annotations.Nullable;

/** An INSERT, UPDATE or DELETE that a {@link BulkWriter} has prepared. Safe for any thread. */
public final class Statement {
    /** The value that leaves its column as it is, where null would delete it. */
    public static final Object UNSET = Template.UNSET;

    private final Template template;
    private final Intake intake;

    Statement(Template template, Intake intake) {
        this.template = template;
        this.intake = intake;
    }

    /**
     * Writes the statement with these values, which are copied before it returns.
     *
     * @param values one for each {@code ?}, in order, of the classes that the manual lists. A TTL
     *     is an Integer of seconds or a Duration; a TIMESTAMP is a Long of microseconds or an
     *     Instant.
     * @throws io.sstkit.core.error.MalformedValueException if a value does not fit; nothing of this
     *     write is kept, and the writer goes on
     * @throws io.sstkit.core.error.SstkitException of another kind if the disk fails; the writer
     *     can then only be closed
     * @throws IllegalStateException if the writer is finished or closed
     */
    public void write(@Nullable Object... values) {
        intake.write(template, values);
    }
}

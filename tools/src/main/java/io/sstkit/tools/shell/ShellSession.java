package io.sstkit.tools.shell;

import io.sstkit.core.display.Human;
import io.sstkit.core.display.Printable;
import io.sstkit.core.error.InvalidRequestException;
import io.sstkit.core.error.SstkitException;
import io.sstkit.inspector.query.engine.Query;
import io.sstkit.inspector.query.engine.QueryResults;
import io.sstkit.inspector.query.read.CancelledException;
import io.sstkit.storage.InterruptedWorkException;
import io.sstkit.table.TableSource;
import io.sstkit.tools.cli.Console;
import io.sstkit.tools.cli.ExitStatus;
import io.sstkit.tools.query.FormatOptions;
import io.sstkit.tools.query.SelectOptions;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Carries out statements, and remembers the settings that they make.
 *
 * <p>Invariant: the directory is open only while a statement runs. So each sees what writers have
 * published by then, and an idle shell keeps no replaced SSTable from being deleted.
 */
final class ShellSession {
    private final ShellTables tables;
    private final SelectOptions options;
    private final Console console;
    private boolean expanded;
    private boolean paging = true;
    private int pageRows = Pager.FIT_SCREEN;
    private boolean over;
    private ExitStatus firstFailure = ExitStatus.DONE;
    private volatile @Nullable QueryResults running;
    private volatile boolean cancelled;

    /** Fails at once if the directory or the options would fail every statement. */
    ShellSession(List<String> sources, SelectOptions options, Console console) {
        this.options = options;
        this.console = console;
        options.format.format();
        options.toQueryOptions();
        tables = new ShellTables(sources, options.schema, console);
    }

    ShellTables tables() {
        return tables;
    }

    boolean isOver() {
        return over;
    }

    /** The exit status of the first statement that failed; DONE if none did. */
    ExitStatus status() {
        return firstFailure;
    }

    /** From any thread, stops the statement under way and those entered together with it. */
    void cancel() {
        cancelled = true;
        QueryResults results = running;
        if (results != null) {
            results.cancel();
        }
    }

    boolean isCancelled() {
        return cancelled;
    }

    /** Reports the failure of a statement, and goes on with the next. */
    void run(List<String> statements, @Nullable Screen screen) {
        cancelled = false;
        for (int i = 0; i < statements.size() && !over && !cancelled; i++) {
            try {
                run(statements.get(i), screen);
                console.out().flush();
            } catch (SstkitException e) {
                report(e);
            }
        }
    }

    private void report(SstkitException failure) {
        if (console.out().readerLeft() || failure instanceof InterruptedWorkException) {
            throw failure;
        }
        console.out().flush();
        if (failure instanceof CancelledException) {
            console.note("\n" + failure.getMessage());
        } else {
            console.error(String.valueOf(failure.getMessage()));
        }
        if (firstFailure == ExitStatus.DONE) {
            firstFailure = ExitStatus.of(failure);
        }
    }

    private void run(String statement, @Nullable Screen screen) {
        Directive directive = Directive.of(statement);
        if (directive == null) {
            select(statement, screen);
            return;
        }
        String[] words = statement.split("\\s+", 2);
        String argument = words.length > 1 ? words[1] : "";
        switch (directive) {
            case DESCRIBE ->
                    console.out()
                            .println(Printable.lines(tables.describe(argument).stripTrailing()));
            case EXPAND -> expanded = toggle(directive, argument, expanded);
            case PAGING -> setPaging(argument);
            case TRACING -> options.setTracing(toggle(directive, argument, options.isTracing()));
            case USE -> tables.use(argument);
            case HELP -> console.out().println(Directive.help());
            case EXIT -> over = true;
        }
    }

    private void select(String cql, @Nullable Screen screen) {
        try (TableSource open = tables.openFor(cql)) {
            Query query = Query.prepare(open.table(), cql, options.time.instant());
            try (QueryResults results = query.execute(options.toQueryOptions())) {
                running = results;
                if (cancelled) {
                    results.cancel();
                }
                if (query.isJson() || options.format.format() != FormatOptions.Format.TABLE) {
                    options.format.print(query, results, console);
                } else {
                    new Pager(console.out(), paging ? screen : null, pageRows, expanded)
                            .print(results);
                    console.out().flush();
                }
                options.report(results.trace(), console);
            } finally {
                running = null;
            }
        }
    }

    private void setPaging(String argument) {
        if (argument.matches("[1-9][0-9]{0,8}")) {
            paging = true;
            pageRows = Integer.parseInt(argument);
            console.note("PAGING is on, by " + Human.count(pageRows, "row") + ".");
        } else {
            paging = toggle(Directive.PAGING, argument, paging);
            pageRows = argument.isEmpty() ? pageRows : Pager.FIT_SCREEN;
        }
    }

    /** Returns the new state, which without an argument is the old one. */
    private boolean toggle(Directive directive, String argument, boolean old) {
        boolean on = argument.isEmpty() ? old : argument.equalsIgnoreCase("on");
        if (!on && !argument.isEmpty() && !argument.equalsIgnoreCase("off")) {
            throw new InvalidRequestException(
                    "Expected " + directive.usage() + ", found '" + argument + "'.");
        }
        console.note(directive + (on ? " is on." : " is off."));
        return on;
    }
}

package io.sstkit.spark.read;

import io.sstkit.core.token.TokenRange;
import io.sstkit.format.sstable.SSTable;
import io.sstkit.format.sstable.Table;
import io.sstkit.format.version.Descriptor;
import io.sstkit.spark.job.JobOptions;
import io.sstkit.table.TableSource;
import io.sstkit.table.catalog.Catalog;
import io.sstkit.table.catalog.CatalogTable;
import java.lang.ref.Cleaner;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.spark.SparkContext;
import org.apache.spark.scheduler.SparkListener;
import org.apache.spark.scheduler.SparkListenerEvent;
import org.apache.spark.sql.execution.ui.SparkListenerSQLExecutionEnd;
import org.slf4j.LoggerFactory;

/**
 * One state of a table directory and one "now", held on the driver so that no writer deletes the
 * files that tasks are to read.
 *
 * <p>Spark never closes a scan. A pin therefore ends with its query or, if tasks may follow that,
 * as after {@code rdd()}, once nothing refers to it. Its list of SSTables stays readable after
 * that.
 */
final class PinnedTable implements AutoCloseable {
    private static final Cleaner CLEANER = Cleaner.create();

    /** Queries that end before their tasks start. */
    private static final Set<String> LAZY_ACTIONS =
            Set.of("rdd", "toLocalIterator", "toPythonIterator", "checkpoint", "localCheckpoint");

    private final Cleaner.Cleanable release;
    private final String location;
    private final Table table;
    private final long now;
    private final List<Member> members = new ArrayList<>();

    /** What planning needs to know of an SSTable. Its name starts with its folder and a slash. */
    record Member(String name, TokenRange tokens, long bytes, long uncompressedBytes) {}

    PinnedTable(JobOptions options) {
        Catalog catalog = options.catalog();
        CatalogTable chosen = catalog.table();
        Stream.concat(catalog.warnings().stream(), catalog.warningsOn(chosen).stream())
                .forEach(warning -> LoggerFactory.getLogger(PinnedTable.class).warn(warning));
        TableSource source = chosen.open();
        release = CLEANER.register(this, source::close);
        location = source.snapshot().folder().location();
        try (Table open = source.table()) {
            table = open;
            source.historyWarning().ifPresent(LoggerFactory.getLogger(PinnedTable.class)::warn);
            now = options.clock().instant().getEpochSecond();
            for (TableSource.Copy copy : source.copies()) {
                for (SSTable sstable : open.sstablesOf(copy.snapshot().sstables())) {
                    Descriptor stored = sstable.descriptor();
                    members.add(
                            new Member(
                                    stored.storedIn() + "/" + stored.name(),
                                    sstable.tokens(),
                                    copy.snapshot().filesOf(stored).size(),
                                    sstable.data().length()));
                }
            }
        } catch (RuntimeException e) {
            release.clean();
            throw e;
        }
    }

    String location() {
        return location;
    }

    /** For its schema, order and partitioner. Its files are closed. */
    Table table() {
        return table;
    }

    /** In seconds. */
    long now() {
        return now;
    }

    List<Member> members() {
        return members;
    }

    void closeAfter(SparkContext context, long query) {
        context.addSparkListener(
                new SparkListener() {
                    @Override
                    public void onOtherEvent(SparkListenerEvent event) {
                        if (event instanceof SparkListenerSQLExecutionEnd end
                                && end.executionId() == query) {
                            context.removeSparkListener(this);
                            if (!end.executionName().exists(LAZY_ACTIONS::contains)) {
                                close();
                            }
                        }
                    }
                });
    }

    @Override
    public void close() {
        release.clean();
    }
}

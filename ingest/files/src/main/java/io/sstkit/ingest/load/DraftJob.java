package io.sstkit.ingest.load;

import static io.sstkit.core.error.InvalidRequestException.within;

import io.sstkit.core.api.Internal;
import io.sstkit.core.error.InvalidRequestException;
import io.sstkit.core.error.MalformedValueException;
import io.sstkit.core.error.SstkitException;
import io.sstkit.core.schema.Column;
import io.sstkit.core.schema.SchemaParser;
import io.sstkit.ingest.draft.DraftReport;
import io.sstkit.ingest.draft.Drafter;
import io.sstkit.ingest.input.Input;
import io.sstkit.ingest.input.ProgressListener;
import io.sstkit.ingest.protobuf.DescriptorSets;
import io.sstkit.ingest.protobuf.ProtobufSchema;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Drafts a CREATE TABLE under which files load whole, with no mapping. It reads every record. Each
 * method but {@link #run} changes this object and returns it.
 *
 * <pre>{@code
 * DraftResult draft = new DraftJob("shop.orders").key("customer, at").run(List.of(Path.of("orders.csv")));
 * LoadOptions options = LoadOptions.builder(draft.cql()).build();
 * }</pre>
 */
@SuppressWarnings({"InvalidBlockTag", "exports"}) // For the internal member.
public final class DraftJob {

    private final String table;
    private @Nullable String key;
    private @Nullable String message;
    private InputOptions input = new InputOptions();
    private ProgressListener progress = new ProgressListener() {};
    private int threads = Runtime.getRuntime().availableProcessors();

    /** For a table of this name, as in CQL: {@code keyspace.table}. */
    public DraftJob(String table) {
        this.table = table;
    }

    /** The primary key as in CQL, such as {@code (a, b), c}. Default: the likeliest candidate. */
    public DraftJob key(@Nullable String primaryKey) {
        key = primaryKey;
        return this;
    }

    /** Which message of a Protobuf descriptor set is the row. Default: the only one. */
    public DraftJob message(@Nullable String name) {
        message = name;
        return this;
    }

    /** How the files are read. Give the load the same. */
    public DraftJob input(InputOptions options) {
        input = options;
        return this;
    }

    /** Default: one for each core. */
    public DraftJob threads(int count) {
        threads = (int) within("--threads", count, 1, Short.MAX_VALUE);
        return this;
    }

    /**
     * For the command's progress bar.
     *
     * @hidden
     */
    @Internal
    public DraftJob progress(ProgressListener listener) {
        progress = listener;
        return this;
    }

    /**
     * Reads files, and all files below directories; or one Protobuf descriptor set.
     *
     * @throws SstkitException if no table could take them whole
     */
    public DraftResult run(List<Path> paths) {
        Drafter drafter = new Drafter(table, key, threads);
        List<Input> inputs = paths.stream().flatMap(path -> Input.expand(path).stream()).toList();
        for (Input each : inputs) {
            if (each.size() < 0) {
                throw new InvalidRequestException(
                        each.name()
                                + " can be read only once, and a draft reads its start again. Save it as a file.");
            }
        }
        byte[] descriptors = inputs.size() == 1 ? DescriptorSets.read(inputs.get(0)) : null;
        if (descriptors != null) {
            try {
                return resultOf(
                        drafter.draft(
                                ProtobufSchema.ofDescriptorSet(descriptors)
                                        .named(message, "--message")
                                        .fields()));
            } catch (MalformedValueException e) {
                throw new SstkitException(inputs.get(0).name() + ": " + e.getMessage(), e);
            }
        }
        if (message != null) {
            throw new InvalidRequestException(
                    "--message needs one Protobuf descriptor set as the input.");
        }
        DraftInputs records =
                new DraftInputs(inputs, input, drafter.emptyProbe(), threads, progress);
        DraftReport report = drafter.draft(records);
        if (records.followsSelectOrder()) {
            requireSelectOrder(report.cql);
        }
        return resultOf(report);
    }

    private static void requireSelectOrder(String cql) {
        List<String> selected =
                SchemaParser.parse(cql).selectAllColumns().stream().map(Column::name).toList();
        if (!selected.equals(SchemaParser.declaredColumns("draft", cql, null, null))) {
            throw new InvalidRequestException(
                    "cqlsh writes the key first, and a load without a header relies on that. Give --key the first fields, in their order.");
        }
    }

    private static DraftResult resultOf(DraftReport report) {
        return new DraftResult(
                report.cql,
                report.records,
                report.missingKeys,
                report.duplicateKeys,
                List.copyOf(report.candidates),
                report.notes.stream().map(SstkitException::forProgram).toList(),
                report.warnings.stream().map(SstkitException::forProgram).toList());
    }
}

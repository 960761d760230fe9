package io.sstkit.compactor.job;

import io.sstkit.compactor.merge.MergeOutput;
import io.sstkit.compactor.merge.MergeRules;
import io.sstkit.compactor.merge.MergeScheduler;
import io.sstkit.compactor.merge.MergeWriter;
import io.sstkit.compactor.merge.RangeTask;
import io.sstkit.compactor.merge.RekeyWriter;
import io.sstkit.compactor.merge.Transforms;
import io.sstkit.compactor.plan.Candidate;
import io.sstkit.compactor.plan.Merge;
import io.sstkit.compactor.plan.MergePlan;
import io.sstkit.compactor.reshape.Reshape;
import io.sstkit.compactor.reshape.TableMapping;
import io.sstkit.compactor.step.StepContext;
import io.sstkit.core.display.Human;
import io.sstkit.core.error.InvalidRequestException;
import io.sstkit.core.error.SstkitException;
import io.sstkit.core.schema.CompressionOptions;
import io.sstkit.core.schema.TableSchema;
import io.sstkit.core.token.TokenRange;
import io.sstkit.core.work.Parallel;
import io.sstkit.format.sstable.SSTable;
import io.sstkit.format.version.Component;
import io.sstkit.format.version.Descriptor;
import io.sstkit.storage.Folder;
import io.sstkit.table.TableSource;
import io.sstkit.table.directory.Staging;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import java.util.function.LongConsumer;
import java.util.function.LongToIntFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A job with its source open and its merges chosen. Planning writes nothing. */
public final class PlannedRewrite implements AutoCloseable {
    final RewriteJob job;
    final RewriteInput input;
    final MergePlan plan;

    /** The reading schema with the options to write by. Its name says where a copy belongs. */
    final TableSchema schema;

    /** What a copy's schema.cql says; null if only the files tell the schema. */
    final @Nullable TableSchema declared;

    final List<MergeWriter> merges = new ArrayList<>();
    final UnchangedSSTables unchanged;
    final Set<String> warnings = new LinkedHashSet<>();

    /** Borrows the source. */
    PlannedRewrite(RewriteJob job, TableSource source) {
        this.job = job;
        input = new RewriteInput(job, source);
        try {
            job.transforms().check(input.table);
            Reshape reshape = job.transforms().reshape();
            TableMapping mapping =
                    reshape == null
                            ? null
                            : new TableMapping(reshape, new StepContext(input.table));
            if (mapping != null && !mapping.isSameTable() && job.destination() instanceof InPlace) {
                throw new InvalidRequestException(
                        "A table with another schema, key or partitioner cannot replace this one in place.\nWrite it to another directory (--out).");
            }
            declared =
                    mapping != null && mapping.hasNewSchema() ? mapping.target() : input.declared;
            plan = job.selection().apply(input.planner());
            OutputFormat format = job.format();
            MergeRules rules =
                    new MergeRules(
                            new LinkedHashMap<>(compression().toMap()),
                            format.version(),
                            job.transforms(),
                            job.purge().clock() == null ? null : input.policy);
            schema = rules.schemaToWrite(mapping == null ? input.table.schema() : mapping.target());
            unchanged = new UnchangedSSTables(input, rules, schema);
            for (Merge merge : plan.merges()) {
                Merge sized =
                        merge.withTargetSize(
                                Objects.requireNonNullElse(
                                        format.sstableSize(), merge.targetSize()));
                addWriters(sized, rules.withVersionFor(merge.sstables()));
            }
            if (format.version() != null || format.compression() != null) {
                merges.forEach(merge -> warnings.addAll(VersionFit.check(merge, schema)));
            }
            warnings.addAll(InputChecks.warnings(source, input, plan));
            Transforms.SecondMerge second = job.transforms().secondMerge();
            if (second != null) {
                second.check(source, input.table.schema()).ifPresent(warnings::add);
            }
        } catch (RuntimeException e) {
            input.close();
            throw e;
        }
    }

    private void addWriters(Merge merge, MergeRules rules) {
        Resources limits = job.resources();
        boolean mayKeep =
                plan.mayKeep()
                        && job.transforms().isEmpty()
                        && job.format().sstableSize() == null
                        && input.table.asOf() == null
                        && input.salvage == null;
        for (Merge part :
                mayKeep
                        ? unchanged.takeFrom(merge, limits.threads(), progress())
                        : List.of(merge)) {
            merges.add(
                    new MergeWriter(
                            input.table,
                            part,
                            outsidersOf(part),
                            rules,
                            limits.memory(),
                            input.salvage));
        }
    }

    /** The inputs that remain in the directory as they are. */
    List<Candidate> leftInPlace() {
        return job.destination() instanceof InPlace ? unchanged.sstables() : List.of();
    }

    /** The inputs that a rewrite in place removes. */
    List<Descriptor> replaced() {
        Set<Descriptor> replaced = new LinkedHashSet<>(plan.descriptors());
        leftInPlace().forEach(each -> replaced.remove(each.sstable().descriptor()));
        return List.copyOf(replaced);
    }

    private CompressionOptions compression() {
        if (job.format().compression() != null) {
            return job.format().compression();
        }
        if (declared != null || plan.merges().isEmpty()) {
            return Objects.requireNonNullElse(declared, input.table.schema())
                    .options()
                    .compression();
        }
        Stream<SSTable> inputs = plan.merges().stream().flatMap(merge -> merge.sstables().stream());
        return inputs.max(Comparator.comparing(SSTable::descriptor))
                .orElseThrow()
                .data()
                .compression();
    }

    /** The inputs of the plan's other merges are outsiders too: their data stays in the table. */
    private List<SSTable> outsidersOf(Merge merge) {
        Set<SSTable> outsiders = new LinkedHashSet<>(input.table.sstables());
        merge.sstables().forEach(outsiders::remove);
        plan.expired().forEach(expired -> outsiders.remove(expired.sstable()));
        return List.copyOf(outsiders);
    }

    /** Refuses unless the folder has room for so many copies of outputs that shed nothing. */
    void requireSpace(Folder destination, double copies) {
        Optional<String> shortage = shortage(destination, copies);
        if (shortage.isPresent()) {
            throw new SstkitException(shortage.get());
        }
    }

    Optional<String> shortage(Folder destination, double copies) {
        long needed = 0;
        List<Candidate> written =
                new ArrayList<>(leftInPlace().isEmpty() ? unchanged.sstables() : List.of());
        merges.forEach(merge -> written.addAll(merge.merge().inputs()));
        for (Candidate each : written) {
            needed += input.filesOf(each.sstable()).size();
            if (!schema.options().compression().isEnabled()) {
                needed += each.sstable().data().length() - each.bytes();
            }
        }
        needed =
                (long)
                        ((double) needed
                                * (copies + (changesKey() || scheduler().needsScratch() ? 1 : 0)));
        long free = destination.freeSpace();
        // A patch or a selection may be tiny. If it is not, its writing fails and leaves nothing.
        boolean isPart = job.transforms().leaveShare() && !(job.destination() instanceof InPlace);
        if (needed <= free || isPart) {
            return Optional.empty();
        }
        return Optional.of(
                "%s has %s free, but the new SSTables may take %s.\nMake room, or write to another disk with --out."
                        .formatted(destination.location(), Human.bytes(free), Human.bytes(needed)));
    }

    /** Carries out every merge on this process's threads. */
    List<MergeOutput> write(Staging staging) {
        if (changesKey()) {
            Resources limits = job.resources();
            return List.of(
                    new RekeyWriter(merges.get(0), staging, limits.sortMemory())
                            .write(limits.threads(), progress()));
        }
        LongConsumer progress = progress();
        List<MergeOutput> outputs = new ArrayList<>();
        if (!leftInPlace().isEmpty()) {
            progress.accept(leftInPlace().stream().mapToLong(Candidate::bytes).sum());
        } else if (!unchanged.sstables().isEmpty()) {
            outputs.add(
                    MergeOutput.ofCopies(
                            Parallel.map(
                                    unchanged.sstables(),
                                    job.resources().threads(),
                                    each -> copy(each, staging, progress))));
        }
        outputs.addAll(scheduler().run(staging, progress));
        return outputs;
    }

    /** Copies an SSTable whole, and returns the name of the copy. */
    private static String copy(Candidate input, Staging staging, LongConsumer progress) {
        Descriptor from = input.sstable().descriptor();
        Descriptor to = staging.newSSTable(from.version());
        for (Component component : Component.values()) {
            if (from.has(component)) {
                from.folder().copy(from.fileName(component), to.folder(), to.fileName(component));
            }
        }
        progress.accept(input.bytes());
        return to.name();
    }

    /** Such a job has all SSTables in one merge. */
    private boolean changesKey() {
        return merges.size() == 1 && merges.get(0).changesKey();
    }

    /** Has other processes run the {@link #tasks}, and under a new key a second round of them. */
    public List<MergeOutput> writeInTasks(
            LongToIntFunction parts, Function<List<RangeTask>, List<MergeOutput>> run) {
        List<RangeTask> tasks = tasks(parts);
        List<MergeOutput> first = run.apply(tasks);
        List<String> sorted = first.stream().flatMap(output -> output.sstables().stream()).toList();
        if (!changesKey() || sorted.isEmpty()) {
            return first;
        }
        List<TokenRange> ranges = TokenRange.ALL.split(tasks.size());
        List<MergeOutput> all =
                new ArrayList<>(
                        run.apply(
                                ranges.stream()
                                        .map(range -> tasks.get(0).merging(sorted, range))
                                        .toList()));
        first.forEach(output -> all.add(output.withoutSSTables()));
        return all;
    }

    private MergeScheduler scheduler() {
        return new MergeScheduler(merges, job.resources().threads(), job.resources().memory());
    }

    LongConsumer progress() {
        long total = plan.merges().stream().mapToLong(Merge::bytes).sum();
        AtomicLong done = new AtomicLong();
        return bytes -> job.resources().progress().accept(done.addAndGet(bytes), total);
    }

    /** Cuts the work up for other processes. The function gives a merge's parts from its bytes. */
    public List<RangeTask> tasks(LongToIntFunction parts) {
        String cql = input.declared == null ? null : input.declared.toCql();
        List<RangeTask> tasks = new ArrayList<>();
        for (MergeWriter merge : merges) {
            tasks.addAll(RangeTask.cut(merge, parts.applyAsInt(merge.merge().bytes()), cql));
        }
        return tasks;
    }

    @Override
    public void close() {
        input.close();
    }
}

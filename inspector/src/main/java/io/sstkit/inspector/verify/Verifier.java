package io.sstkit.inspector.verify;

import io.sstkit.core.display.Human;
import io.sstkit.core.display.Printable;
import io.sstkit.core.error.InvalidRequestException;
import io.sstkit.core.schema.TableSchema;
import io.sstkit.format.sstable.TableName;
import io.sstkit.inspector.report.ReportJob;
import io.sstkit.table.directory.DirectorySnapshot;
import io.sstkit.table.directory.MissingSSTable;
import io.sstkit.table.directory.SSTableFiles;
import java.time.Instant;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Checks each SSTable of a directory by itself, and that none is missing. Damage is reported and
 * never thrown.
 *
 * @param schema null to check the files only against their own headers
 * @param progress told, from any thread, of the bytes of Data.db that have been checked
 */
public record Verifier(
        @Nullable TableSchema schema, Instant now, int threads, LongConsumer progress) {

    /**
     * Prints each SSTable's report as soon as it is complete and, in text, a summary.
     *
     * @return whether all is sound
     */
    public static boolean run(ReportJob job, LongConsumer progress, Consumer<String> lines) {
        DirectorySnapshot directory = job.source().snapshot();
        Summary summary =
                verify(
                        job,
                        progress,
                        report -> lines.accept(job.isJson() ? report.toJson() : report.toText()));
        if (summary.checked == 0 && job.source().storedSchema() == null) {
            throw new InvalidRequestException(
                    directory.folder().location()
                            + " holds no SSTables.\nGive the folder that holds the table's"
                            + " files, such as DIR/<keyspace>/<table>.");
        }
        if (!job.isJson()) {
            lines.accept(summary.describe());
            if (!missingIn(job).isEmpty()) {
                lines.accept(Printable.lines(MissingSSTable.advice(directory)));
            }
        }
        return summary.damaged == 0;
    }

    /**
     * The damage of one directory, in brief.
     *
     * @param needsSalvage false if SSTables are only missing, or only secondary indexes are damaged
     */
    public record Damage(int sstables, String firstFinding, boolean needsSalvage) {}

    /** Runs the same checks as {@link #run}, and prints nothing. */
    public static Optional<Damage> damageIn(ReportJob job, LongConsumer progress) {
        Summary summary = verify(job, progress, report -> {});
        boolean needsSalvage =
                !Set.of(Check.MANIFEST, Check.SECONDARY_INDEX).containsAll(summary.failed);
        return Optional.ofNullable(summary.first)
                .map(first -> new Damage(summary.damaged, first.toString(), needsSalvage));
    }

    private static Summary verify(
            ReportJob job, LongConsumer progress, Consumer<SSTableReport> reports) {
        Summary summary = new Summary();
        new Verifier(job.source().declaredSchema(), job.now(), job.threads(), progress)
                .verify(job.source().snapshot(), missingIn(job), reports.andThen(summary::add));
        return summary;
    }

    private static List<MissingSSTable> missingIn(ReportJob job) {
        return job.source().options().acceptMissing()
                ? List.of()
                : job.source().snapshot().missing();
    }

    void verify(
            DirectorySnapshot directory,
            List<MissingSSTable> missing,
            Consumer<SSTableReport> reports) {
        Map<String, Finding> lost = new LinkedHashMap<>();
        for (MissingSSTable one : missing) {
            lost.put(one.name(), Finding.of(Check.MANIFEST, one.file(), "it " + one.problem()));
        }
        TableName table = TableName.of(directory.folder());
        for (SSTableFiles files : directory.files()) {
            SSTableCheck check = new SSTableCheck(this, directory, files, table);
            reports.accept(check.run(lost.remove(files.name())));
        }
        for (SSTableFiles files : directory.incomplete()) {
            String lacking = files.descriptor().location(files.missing().get(0));
            Finding finding =
                    Finding.of(Check.COMPONENTS, lacking, "it is missing, so no row can be read");
            reports.accept(unread(files.name(), finding));
        }
        lost.forEach((name, finding) -> reports.accept(unread(name, finding)));
    }

    private static SSTableReport unread(String sstable, Finding finding) {
        return new SSTableReport(sstable, 0, 0, List.of(finding), 0, List.of());
    }

    /** Counts the reports, and says what to do about them. */
    private static final class Summary {
        private final Set<Check> failed = EnumSet.noneOf(Check.class);
        private int checked;
        private int damaged;
        private @Nullable Finding first;

        void add(SSTableReport report) {
            checked++;
            if (first == null && report.isDamaged()) {
                first = report.findings().get(0);
            }
            damaged += report.isDamaged() ? 1 : 0;
            report.findings().forEach(finding -> failed.add(finding.check()));
        }

        String describe() {
            String all = Human.count(checked, "SSTable");
            String some = Human.count(damaged) + " of " + all;
            if (damaged == 0) {
                return "No damage in " + all + ".";
            }
            if (failed.equals(Set.of(Check.MANIFEST))) {
                return "Missing or swapped: " + some + ".";
            }
            if (failed.equals(Set.of(Check.SECONDARY_INDEX))) {
                return "Damage in the index files of "
                        + some
                        + ".\nNo data is lost: 'sstkit index' builds them again.";
            }
            return "Damage in "
                    + some
                    + ".\nRestore them from a backup, or copy what is readable with 'sstkit convert"
                    + " --salvage' and repair the tokens that were lost.";
        }
    }
}

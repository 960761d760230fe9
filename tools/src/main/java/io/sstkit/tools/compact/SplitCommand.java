package io.sstkit.tools.compact;

import io.sstkit.compactor.job.CopyDestination;
import io.sstkit.compactor.job.OutputFormat;
import io.sstkit.compactor.job.RewriteDestination;
import io.sstkit.compactor.job.RewriteJob;
import io.sstkit.compactor.job.RewriteResult;
import io.sstkit.compactor.job.RewriteSummary;
import io.sstkit.core.error.InvalidRequestException;
import io.sstkit.core.schema.TableSchema;
import io.sstkit.core.token.Partitioner;
import io.sstkit.tools.cli.Console;
import io.sstkit.tools.cli.ExitStatus;
import io.sstkit.tools.cli.RingOptions;
import io.sstkit.tools.cli.ShareSummary;
import io.sstkit.tools.cli.SourceArguments;
import io.sstkit.tools.cli.Subcommand;
import io.sstkit.writer.output.Output;
import io.sstkit.writer.output.Share;
import io.sstkit.writer.publish.ShippingAdvice;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code sstkit split}. */
@Command(
        name = "split",
        description = {
            "Divide SSTables among the nodes of a ring, at tokens, or by size.",
            "The inputs are merged and left untouched. No tombstone is purged, and the repair state"
                    + " is kept. Each node or part gets DIR/<node or part>/<keyspace>/<table>."
        },
        footerHeading = "%nExamples:%n",
        footer = {
            "  sstkit split data/sstkit/chat --out nodes --ring ring.txt --replication dc1:2",
            "  sstkit split data/sstkit/chat --out halves --at-token 0",
            "  sstkit split data/sstkit/chat --out small --sstable-size 160M"
        })
public final class SplitCommand implements Subcommand {
    @Mixin private final SourceArguments input = new SourceArguments();

    @Mixin private final RingOptions ring = new RingOptions();

    @Option(
            names = "--at-token",
            paramLabel = "TOKEN",
            split = ",",
            description = "Cut into part-1, part-2 and so on. Each token is the last of its part.")
    private List<Long> tokens = new ArrayList<>();

    @Mixin private final RewriteOptions common = new RewriteOptions();

    @Override
    public ExitStatus run(Console console) {
        boolean intoShares = ring.isGiven() || !tokens.isEmpty();
        if (ring.isGiven() && !tokens.isEmpty()) {
            throw new InvalidRequestException("Give either --ring or --at-token, not both.");
        }
        OutputFormat format = common.settings.format();
        if (!intoShares && format.sstableSize() == null) {
            throw new InvalidRequestException(
                    "Say where to cut: give --ring, --at-token or --sstable-size.");
        }
        RewriteDestination destination =
                intoShares
                        ? common.copy(root -> new CopyDestination(root, this::shares))
                        : common.copy(false);
        RewriteJob job = common.job(input.all(), false, destination, console);
        if (format.sstableSize() == null) {
            job =
                    job.writing(
                            new OutputFormat(
                                    format.version(),
                                    format.compression(),
                                    Output.DEFAULT_TARGET_SIZE));
        }
        RewriteSummary summary = common.run(job, "Splitting", console);
        RewriteResult result = summary.report();
        List<String> shares =
                new ArrayList<>(
                        result.shares().isEmpty()
                                ? List.of()
                                : ShareSummary.lines(result.shares()));
        if (ring.isGiven() && !summary.dryRun()) {
            shares.addAll(ShippingAdvice.afterSplit(result.schema(), result.shares()));
        }
        common.print(summary, "Split", shares, console);
        return ExitStatus.DONE;
    }

    private List<Share> shares(TableSchema schema, Partitioner partitioner) {
        if (ring.isGiven()) {
            return ring.shares(schema, partitioner);
        }
        partitioner.requireMurmur3("--at-token");
        return Share.cutAt(tokens);
    }
}

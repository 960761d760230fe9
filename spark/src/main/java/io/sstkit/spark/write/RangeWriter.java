package io.sstkit.spark.write;

import io.sstkit.core.bytes.ByteReader;
import io.sstkit.core.merge.TieBreak;
import io.sstkit.core.schema.TableSchema;
import io.sstkit.core.token.TokenRange;
import io.sstkit.format.sstable.WrittenSSTable;
import io.sstkit.spark.job.Parcels;
import io.sstkit.spark.job.Tasks;
import io.sstkit.spark.storage.FileSystems;
import io.sstkit.storage.Folder;
import io.sstkit.storage.LocalFolder;
import io.sstkit.storage.Readability;
import io.sstkit.table.directory.Staging;
import io.sstkit.writer.mutation.WriteSpan;
import io.sstkit.writer.output.Routing;
import io.sstkit.writer.publish.WriteOptions;
import io.sstkit.writer.sort.MutationBatch;
import io.sstkit.writer.sort.SortOptions;
import io.sstkit.writer.sort.Sorter;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.apache.spark.SparkEnv;
import scala.Tuple2;

/**
 * The second stage: sorts the blocks of one token range into staged SSTables.
 *
 * <p>Each attempt writes files of its own and publishes nothing. Spark hands the driver the result
 * of just one attempt for each range, and the files of the others go with the staging area.
 */
final class RangeWriter {
    private RangeWriter() {}

    /**
     * What a task staged.
     *
     * @param sstables the name of each, after the number of its destination, in key order
     */
    record Result(List<Tuple2<Integer, String>> sstables, WriteSpan times)
            implements Serializable {}

    /** The task. It yields one packed {@link Result}. */
    static Iterator<byte[]> run(
            WritePlan plan,
            FileSystems fileSystems,
            int range,
            Iterator<Tuple2<Integer, byte[]>> blocks) {
        WriteOptions files = plan.files();
        if (files.memory() == WritePlan.SHARE_OF_HEAP) {
            files = files.withMemory(Tasks.shareOfHeap());
        }
        TableSchema table = plan.table();
        long memory = files.memoryToSort(plan.destinations().size());
        // A shuffle has no order of arrival, so equal write times are settled as Cassandra does.
        SortOptions options =
                new SortOptions(
                        table,
                        files.partitioner(),
                        files.version(),
                        plan.clock(),
                        memory,
                        1,
                        TieBreak.CASSANDRA);
        TokenRange tokens = Blocks.tokensOf(range, plan.ranges());
        Folder scratch = localScratch();
        List<Integer> numbers = new ArrayList<>();
        List<Routing.Route> routes = new ArrayList<>();
        try (Sorter sorter = new Sorter(options, () -> created(scratch))) {
            sort(blocks, new RecordReader(plan, table), sorter);
            for (int number = 0; number < plan.destinations().size(); number++) {
                WritePlan.Destination to = plan.destinations().get(number);
                if (to.share().ranges().stream().anyMatch(tokens::overlaps)) {
                    Staging area = Staging.join(fileSystems.reopen(to.staging()));
                    numbers.add(number);
                    routes.add(new Routing.Route(to.share(), files.outputTo(area, sorter)));
                }
            }
            List<Tuple2<Integer, String>> staged = new ArrayList<>();
            List<List<WrittenSSTable>> written = files.routing(routes).write(sorter);
            for (int i = 0; i < written.size(); i++) {
                for (WrittenSSTable sstable :
                        files.cutByWindow(routes.get(i).output(), written.get(i))) {
                    staged.add(new Tuple2<>(numbers.get(i), sstable.descriptor().name()));
                }
            }
            return List.of(Parcels.pack(new Result(staged, sorter.tally().times()))).iterator();
        } finally {
            routes.forEach(route -> route.output().staging().close());
            scratch.deleteRecursively();
        }
    }

    private static void sort(
            Iterator<Tuple2<Integer, byte[]>> blocks, RecordReader records, Sorter sorter) {
        MutationBatch batch = sorter.newBatch();
        while (blocks.hasNext()) {
            ByteReader in = new ByteReader(blocks.next()._2());
            while (in.remaining() > 0) {
                records.read(in, batch);
            }
            if (batch.isFull()) {
                sorter.append(batch);
            }
        }
        sorter.append(batch);
    }

    /** Spills go to the executor's own disks, where Spark clears up even after a killed task. */
    private static Folder localScratch() {
        return LocalFolder.of(
                SparkEnv.get()
                        .blockManager()
                        .diskBlockManager()
                        .createTempLocalBlock()
                        ._2()
                        .toPath());
    }

    private static Folder created(Folder folder) {
        folder.createWithParents();
        folder.parent().orElseThrow().restrict(folder.name(), Readability.OWNER);
        return folder;
    }
}

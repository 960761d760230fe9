package io.sstkit.compactor.job;

import io.sstkit.format.version.Component;
import io.sstkit.storage.Folder;
import io.sstkit.storage.ForwardingFolder;
import io.sstkit.storage.LocalFolder;
import io.sstkit.storage.WritableFile;
import io.sstkit.table.TableSource;
import io.sstkit.table.directory.Staging;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Consumer;

/** Runs a job into a folder that counts the bytes of SSTable components, and stores none. */
final class DryRun extends ForwardingFolder {
    private final LongAdder bytes = new LongAdder();

    private DryRun(Folder scratch) {
        super(scratch);
    }

    /** Refuses what the job would refuse at once, and warns of what would stop it later. */
    static RewriteResult of(RewriteJob job) {
        // The scratch files of a merge in passes are real.
        Folder scratch = LocalFolder.temporary("sstkit-dry-run-");
        DryRun sink = new DryRun(scratch);
        try (TableSource source = job.source().open();
                PlannedRewrite planned = new PlannedRewrite(job, source);
                Staging staging = Staging.join(sink)) {
            Consumer<String> wouldStop =
                    why -> planned.warnings.add("A real run would stop: " + why);
            planned.shortage(job.destination().check(planned), 1).ifPresent(wouldStop);
            StagedRewrite staged = new StagedRewrite(planned, planned.write(staging));
            if (job.destination() instanceof InPlace && staged.dropsLiveData()) {
                wouldStop.accept(InPlace.FUTURE_TIME);
            }
            return staged.result(
                    source.snapshot().folder(), staged.sstables(), sink.bytes.sum(), List.of());
        } finally {
            scratch.deleteRecursively();
        }
    }

    @Override
    public WritableFile create(String name) {
        boolean isComponent =
                Arrays.stream(Component.values()).anyMatch(part -> name.contains(part.suffix()));
        return isComponent ? new Sink() : super.create(name);
    }

    private final class Sink implements WritableFile {
        private long position;

        @Override
        public void write(byte[] source, int offset, int length) {
            position += length;
            bytes.add(length);
        }

        @Override
        public long position() {
            return position;
        }

        @Override
        public void sync() {}

        @Override
        public void close() {}
    }
}

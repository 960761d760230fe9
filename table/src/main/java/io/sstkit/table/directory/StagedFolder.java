package io.sstkit.table.directory;

import io.sstkit.storage.Folder;
import io.sstkit.storage.ForwardingFolder;
import io.sstkit.storage.Listing;
import io.sstkit.storage.WritableFile;
import java.util.ArrayList;
import java.util.List;

/**
 * A folder under {@code .sstkit}. No stored name ends in {@code .db}, since a node that finds such
 * a file anywhere in its data directory takes it for an SSTable and refuses to start.
 */
final class StagedFolder extends ForwardingFolder {
    private static final String FORBIDDEN = ".db";
    private static final String DISGUISE = ".staged";

    private final boolean durable;

    /** If {@code durable}, each file is synced when closed, so that a commit need not. */
    StagedFolder(Folder delegate, boolean durable) {
        super(delegate);
        this.durable = durable;
    }

    @Override
    protected String stored(String name) {
        return name.endsWith(FORBIDDEN) ? name + DISGUISE : name;
    }

    @Override
    public Folder child(String name) {
        return new StagedFolder(super.child(name), durable);
    }

    @Override
    public Listing list() {
        Listing stored = super.list();
        List<Listing.Entry> files = new ArrayList<>();
        for (Listing.Entry file : stored.files()) {
            String name = file.name();
            if (name.endsWith(FORBIDDEN + DISGUISE)) {
                name = name.substring(0, name.length() - DISGUISE.length());
            }
            files.add(new Listing.Entry(name, file.size(), file.modifiedMillis()));
        }
        return new Listing(files, stored.folders());
    }

    @Override
    public WritableFile create(String name) {
        return durable ? new SyncedOnClose(super.create(name)) : super.create(name);
    }

    private static final class SyncedOnClose implements WritableFile {
        /** Writing back as we go leaves little for the final sync, during which cores idle. */
        private static final long WRITE_BACK_BYTES = 16 << 20;

        private final WritableFile file;
        private boolean needsSync = true;
        private long nextWriteBack = WRITE_BACK_BYTES;

        SyncedOnClose(WritableFile file) {
            this.file = file;
        }

        @Override
        public void write(byte[] source, int offset, int length) {
            // After a failed write the file is worthless, and closing it should not fail again.
            needsSync = false;
            file.write(source, offset, length);
            needsSync = true;
            if (position() >= nextWriteBack) {
                nextWriteBack = position() + WRITE_BACK_BYTES;
                file.startSync();
            }
        }

        @Override
        public long position() {
            return file.position();
        }

        @Override
        public void sync() {
            needsSync = false;
            file.sync();
        }

        @Override
        public void close() {
            try {
                if (needsSync) {
                    sync();
                }
            } finally {
                file.close();
            }
        }
    }
}

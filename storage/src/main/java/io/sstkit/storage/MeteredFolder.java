package io.sstkit.storage;

import java.util.function.ObjIntConsumer;

/** A folder that tells of each read of its files, before the read and on the reading thread. */
public final class MeteredFolder extends ForwardingFolder {
    private final ObjIntConsumer<String> meter;

    /** The meter is given the file's location and the number of bytes. */
    public MeteredFolder(Folder delegate, ObjIntConsumer<String> meter) {
        super(delegate);
        this.meter = meter;
    }

    @Override
    public ReadableFile open(String name) {
        return new ForwardingReadableFile(super.open(name)) {
            @Override
            public void read(long position, byte[] target, int offset, int length) {
                meter.accept(location(), length);
                super.read(position, target, offset, length);
            }
        };
    }
}

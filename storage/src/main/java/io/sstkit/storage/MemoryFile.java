package io.sstkit.storage;

/** Bytes in memory that stand in for a file. */
public final class MemoryFile implements ReadableFile {
    private final String location;
    private final byte[] bytes;

    public MemoryFile(String location, byte[] bytes) {
        this.location = location;
        this.bytes = bytes;
    }

    @Override
    public String location() {
        return location;
    }

    @Override
    public long size() {
        return bytes.length;
    }

    @Override
    public void read(long position, byte[] target, int offset, int length) {
        requireRange(position, length);
        System.arraycopy(bytes, (int) position, target, offset, length);
    }

    @Override
    public void close() {}
}

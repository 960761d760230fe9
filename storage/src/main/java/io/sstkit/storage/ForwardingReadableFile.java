package io.sstkit.storage;

/** The base of decorators of a file being read. */
public abstract class ForwardingReadableFile implements ReadableFile {
    private final ReadableFile delegate;

    protected ForwardingReadableFile(ReadableFile delegate) {
        this.delegate = delegate;
    }

    @Override
    public String location() {
        return delegate.location();
    }

    @Override
    public long size() {
        return delegate.size();
    }

    @Override
    public void read(long position, byte[] target, int offset, int length) {
        delegate.read(position, target, offset, length);
    }

    @Override
    public void prefetch(long position, long length) {
        delegate.prefetch(position, length);
    }

    @Override
    public void close() {
        delegate.close();
    }
}

package io.sstkit.conformance.benchmark;

import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.WRITE;

import io.sstkit.conformance.support.Folders;
import io.sstkit.conformance.support.Unchecked;
import java.io.ByteArrayInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import java.util.zip.CRC32;
import net.jpountz.lz4.LZ4Factory;

/**
 * What no compaction of these LZ4 SSTables can avoid: each chunk is checked, decompressed,
 * compressed, summed and written, on every core, and the output is synced. No row is decoded and no
 * index is written. It shares no code with sstkit, and is timed in a JVM that has just done it.
 */
record Floor(Input input) implements Scenario.Side {
    private static final int BUFFER_BYTES = 1 << 20;
    private static final int LARGEST_CHUNK = 1 << 17;

    @Override
    public Measurement run(Bench bench) {
        List<Path> dataFiles = Folders.dataFiles(input.in(bench));
        return bench.withInputsReady(
                () -> {
                    Duration unusedWarmUp = recompress(dataFiles, bench.newFolder());
                    return Measurement.of(recompress(dataFiles, bench.newFolder()));
                });
    }

    private static Duration recompress(List<Path> dataFiles, Path out) {
        int cores = Runtime.getRuntime().availableProcessors();
        long start = System.nanoTime();
        IntStream.range(0, cores)
                .parallel()
                .forEach(core -> Unchecked.get(() -> writeShare(dataFiles, core, cores, out)));
        return Duration.ofNanos(System.nanoTime() - start);
    }

    /** Takes an equal stretch of each file. */
    private static Path writeShare(List<Path> dataFiles, int core, int cores, Path out)
            throws IOException {
        Path target = out.resolve("share" + core);
        ByteBuffer plain = ByteBuffer.allocateDirect(LARGEST_CHUNK);
        ByteBuffer packed = ByteBuffer.allocateDirect(BUFFER_BYTES);
        try (FileChannel output = FileChannel.open(target, CREATE_NEW, WRITE)) {
            for (Path dataFile : dataFiles) {
                int[] bounds = chunkBounds(dataFile);
                int chunks = bounds.length - 1;
                ByteBuffer data = map(dataFile);
                for (int i = chunks * core / cores; i < chunks * (core + 1) / cores; i++) {
                    unpack(data.slice(bounds[i], bounds[i + 1] - bounds[i]), plain);
                    pack(plain, packed);
                    if (packed.remaining() < 2 * LARGEST_CHUNK) {
                        drain(packed, output);
                    }
                }
            }
            drain(packed, output);
            output.force(true);
        }
        return target;
    }

    /** A chunk is its plain length in little-endian, an LZ4 block, and the CRC of both. */
    private static void unpack(ByteBuffer chunk, ByteBuffer plain) {
        int end = chunk.limit() - Integer.BYTES;
        if (crc(chunk.slice(0, end)) != chunk.getInt(end)) {
            throw new IllegalStateException("a chunk's checksum is wrong");
        }
        int length = chunk.order(ByteOrder.LITTLE_ENDIAN).getInt(0);
        LZ4Factory.nativeInstance()
                .safeDecompressor()
                .decompress(chunk, Integer.BYTES, end - Integer.BYTES, plain.clear(), 0, length);
        plain.limit(length);
    }

    private static void pack(ByteBuffer plain, ByteBuffer packed) {
        int start = packed.position();
        packed.putInt(Integer.reverseBytes(plain.remaining()));
        LZ4Factory.nativeInstance().fastCompressor().compress(plain, packed);
        packed.putInt(crc(packed.slice(start, packed.position() - start)));
    }

    private static int crc(ByteBuffer bytes) {
        CRC32 crc = new CRC32();
        crc.update(bytes);
        return (int) crc.getValue();
    }

    private static void drain(ByteBuffer packed, FileChannel output) throws IOException {
        packed.flip();
        while (packed.hasRemaining()) {
            output.write(packed);
        }
        packed.clear();
    }

    private static ByteBuffer map(Path file) throws IOException {
        try (FileChannel channel = FileChannel.open(file)) {
            return channel.map(FileChannel.MapMode.READ_ONLY, 0, channel.size());
        }
    }

    /** Where each chunk starts, by CompressionInfo.db, and then where the last one ends. */
    private static int[] chunkBounds(Path dataFile) throws IOException {
        Path info = Path.of(dataFile.toString().replace("-Data.db", "-CompressionInfo.db"));
        DataInputStream in =
                new DataInputStream(new ByteArrayInputStream(Files.readAllBytes(info)));
        String unusedCodec = in.readUTF();
        for (int strings = 2 * in.readInt(); strings > 0; strings--) {
            String unusedOption = in.readUTF();
        }
        // The chunk length, the limit on a compressed chunk, and the length of all the data.
        in.skipNBytes(2 * Integer.BYTES + Long.BYTES);
        int[] bounds = new int[in.readInt() + 1];
        for (int i = 0; i < bounds.length - 1; i++) {
            bounds[i] = Math.toIntExact(in.readLong());
        }
        bounds[bounds.length - 1] = Math.toIntExact(Files.size(dataFile));
        return bounds;
    }
}

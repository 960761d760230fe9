package io.sstkit.ingest.load.history;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.sstkit.core.bytes.ByteWriter;
import io.sstkit.ingest.input.Feed;
import io.sstkit.ingest.input.Input;
import io.sstkit.ingest.input.OpenInput;
import io.sstkit.ingest.parquet.ParquetInputs;
import io.sstkit.storage.InterruptedWorkException;
import io.sstkit.storage.StorageException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.security.DigestOutputStream;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a file holds once it is decompressed. Learning this takes a pass of its own before the load,
 * because the digest decides whether the file is loaded at all, and from which byte.
 *
 * @param digest its SHA-256, together with the fields that it has from its name and folders
 * @param lines hashes of its first lines, without a header
 * @param appendedTo the earlier version that it starts with, if whole records were added to that
 */
record Content(String digest, long length, List<String> lines, @Nullable LoadedFile appendedTo) {
    private static final int BLOCK_SIZE = 64 << 10;

    /** Reads all of it, and compares its start with an earlier version, if there is one. */
    static Content of(Input input, @Nullable LoadedFile earlier, String fromName) {
        MessageDigest all = sha256();
        MessageDigest start = sha256();
        all.update(fromName.getBytes(UTF_8));
        start.update(fromName.getBytes(UTF_8));
        long startLength = earlier == null ? 0 : earlier.length();
        ByteWriter block = new ByteWriter(BLOCK_SIZE);
        try (OpenInput open = OpenInput.open(input, bytes -> {})) {
            if (ParquetInputs.recognizes(input, open)) {
                all.update(ParquetInputs.partitionPath(input).getBytes(UTF_8));
            }
            Feed feed = open.bytes();
            String head = new String(feed.peek(BLOCK_SIZE), ISO_8859_1);
            long length = 0;
            boolean startEndsLine = false;
            for (boolean more = true; more; block.clear()) {
                InterruptedWorkException.check(input.name());
                more = feed.read(block, BLOCK_SIZE);
                all.update(block.array(), 0, block.size());
                long left = startLength - length;
                start.update(block.array(), 0, (int) Math.max(0, Math.min(left, block.size())));
                startEndsLine |= isBreakAt(left - 1, block) || isBreakAt(left, block);
                length += block.size();
            }
            // Avro and UTF-16 have zero bytes, and cannot be cut at a line break.
            boolean grew =
                    earlier != null
                            && startEndsLine
                            && head.indexOf(0) < 0
                            && hex(start).equals(earlier.digest());
            List<String> lines =
                    head.lines()
                            .skip(head.startsWith("{") ? 0 : 1)
                            .filter(line -> !line.isBlank())
                            .map(line -> Integer.toHexString(line.hashCode()))
                            .toList();
            return new Content(hex(all), length, lines, grew ? earlier : null);
        }
    }

    private static boolean isBreakAt(long index, ByteWriter block) {
        byte found = index >= 0 && index < block.size() ? block.array()[(int) index] : 0;
        return found == '\n' || found == '\r';
    }

    /** The SHA-256 of the file as it is stored, which is what the first release recorded. */
    static String storedDigest(Input input) {
        MessageDigest digest = sha256();
        try (InputStream stored = input.openStored();
                OutputStream sink =
                        new DigestOutputStream(OutputStream.nullOutputStream(), digest)) {
            stored.transferTo(sink);
            return hex(digest);
        } catch (IOException e) {
            throw StorageException.of("read", input.name(), e);
        }
    }

    private static String hex(MessageDigest digest) {
        return HexFormat.of().formatHex(digest.digest());
    }

    private static MessageDigest sha256() {
        try {
            return MessageDigest.getInstance("SHA-256");
        } catch (NoSuchAlgorithmException e) {
            throw new AssertionError("every JVM has SHA-256", e);
        }
    }
}

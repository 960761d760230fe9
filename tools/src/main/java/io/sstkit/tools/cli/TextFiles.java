package io.sstkit.tools.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.sstkit.core.display.Human;
import io.sstkit.core.error.InvalidRequestException;
import io.sstkit.storage.Folder;
import io.sstkit.storage.Locations;
import io.sstkit.storage.Readability;
import io.sstkit.storage.StorageException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.file.AccessMode;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;

/** Reads and writes the small files that options name. */
public final class TextFiles {
    private static final int MAX_BYTES = 32 << 20;

    private TextFiles() {}

    /** The text of a UTF-8 file, without any byte order mark. */
    public static String read(Path file, String option) {
        String what = option + " " + Locations.show(file);
        try (InputStream stream = open(file)) {
            byte[] bytes = stream.readNBytes(MAX_BYTES + 1);
            if (bytes.length > MAX_BYTES) {
                throw new InvalidRequestException(
                        what
                                + " is larger than "
                                + Human.bytes(MAX_BYTES)
                                + ". Is it the right file?");
            }
            String text = UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes)).toString();
            return text.startsWith("\uFEFF") ? text.substring(1) : text;
        } catch (NoSuchFileException e) {
            throw new InvalidRequestException(what + ": there is no such file.", e);
        } catch (CharacterCodingException e) {
            throw new InvalidRequestException(what + " is not UTF-8 text. Save it as that.", e);
        } catch (IOException e) {
            throw new InvalidRequestException(
                    StorageException.of("read", file.toString(), e).getMessage(), e);
        }
    }

    private static InputStream open(Path file) throws IOException {
        if (Locations.isLocal(file)) {
            return Files.newInputStream(file);
        }
        Folder.Place object = Locations.file(file);
        return object.folder().open(object.name()).asStream();
    }

    /** Refuses, before the work, a file that {@link #replace} could not write after it. */
    public static void requireWritable(Path file, String option) {
        try {
            tryWriting(file);
        } catch (NoSuchFileException e) {
            throw new InvalidRequestException(
                    option
                            + " "
                            + file
                            + " cannot be written. Name a file in a directory that exists.",
                    e);
        } catch (IOException e) {
            throw new InvalidRequestException(
                    StorageException.of("write", option + " " + file, e).getMessage(), e);
        }
    }

    private static void tryWriting(Path file) throws IOException {
        if (Files.isDirectory(file)) {
            throw new IOException("Is a directory");
        }
        if (Files.exists(file)) {
            file.getFileSystem().provider().checkAccess(file, AccessMode.WRITE);
        }
        if (!isSpecial(file)) {
            try {
                Files.writeString(draftOf(file), "\n");
            } finally {
                Files.deleteIfExists(draftOf(file));
            }
        } else if (!Files.exists(file)) {
            Files.newOutputStream(file).close(); // Creates what the link leads to.
            Files.delete(file.toRealPath());
        }
    }

    /**
     * Writes by a rename, so that no reader sees half a file and a failure leaves the old one. The
     * new file is no more readable than the old one, or than the input that the text is from.
     */
    public static void replace(Path file, String text, Readability input) {
        try {
            if (isSpecial(file)) {
                Files.writeString(file, text);
                return;
            }
            Path draft = draftOf(file);
            try {
                Files.writeString(draft, "");
                input.and(Readability.of(file)).applyTo(draft);
                Files.move(Files.writeString(draft, text), file, StandardCopyOption.ATOMIC_MOVE);
            } finally {
                Files.deleteIfExists(draft);
            }
        } catch (IOException e) {
            throw StorageException.of("write", file.toString(), e);
        }
    }

    /** A link, a pipe or a device is written through, not replaced. */
    private static boolean isSpecial(Path file) {
        return Files.isSymbolicLink(file) || (Files.exists(file) && !Files.isRegularFile(file));
    }

    private static Path draftOf(Path file) {
        return file.resolveSibling(
                "." + file.getFileName() + "." + ProcessHandle.current().pid() + ".tmp");
    }
}

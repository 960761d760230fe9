package io.sstkit.table.directory;

import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;

/**
 * Looks in Linux's /proc for a process that uses a table folder or its data directories.
 *
 * <p>A process's paths are followed from its own root and compared by identity, so that links, bind
 * mounts and containers do not hide it. Folders are compared and not files, because a snapshot
 * shares its files with the node.
 *
 * @param proc where Linux lists processes
 * @param table its real path
 * @param dataDirectories those that the table is known to be in, if any
 */
record NodeProcesses(Path proc, Path table, List<Path> dataDirectories) {
    static final Path PROC = Path.of("/proc");
    private static final String STORAGE_OPTION = "-Dcassandra.storagedir=";

    /** The id of such a process, other than this one. */
    OptionalLong find() {
        for (String name : namesIn(proc)) {
            if (Character.isDigit(name.charAt(0)) && isUser(proc.resolve(name))) {
                return OptionalLong.of(Long.parseLong(name));
            }
        }
        return OptionalLong.empty();
    }

    /**
     * Why {@link #find} might miss a node that uses the folder, if its data directory is out of
     * sight. A mount of just that folder or its keyspace is how a container is given a node's
     * files.
     */
    Optional<String> blindSpot() {
        String mounts = read(proc.resolve("self/mountinfo"));
        if (mounts.isEmpty()) {
            return Optional.of("this system does not show which files other processes use");
        }
        // The fifth field is the mount point, with octal escapes as in Java.
        if (mounts.lines()
                .map(line -> line.split(" ", -1)[4].translateEscapes())
                .filter(point -> !point.equals("/"))
                .anyMatch(
                        point ->
                                point.equals(table.toString())
                                        || point.equals(String.valueOf(table.getParent())))) {
            return Optional.of("it is mounted here without the rest of its data directory");
        }
        boolean isRoot = haveOneOwner(proc.resolve("self"), proc);
        return isRoot || haveOneOwner(proc.resolve("self"), table)
                ? Optional.empty()
                : Optional.of("it belongs to another user, whose processes cannot be inspected");
    }

    private boolean isUser(Path process) {
        String command = read(process.resolve("cmdline"));
        boolean namesNode = command.contains("-Dcassandra.") || command.contains("bin/scylla");
        // Without a data directory in sight, only a node can claim the folder.
        if ((dataDirectories.isEmpty() && !namesNode)
                || command.contains("io.sstkit.tools.Main")
                || isSame(process, proc.resolve("self"))) {
            return false;
        }
        boolean daemon = command.contains("CassandraDaemon") || command.contains("bin/scylla");
        try {
            Files.readSymbolicLink(process.resolve("root"));
        } catch (AccessDeniedException anotherUsers) {
            return daemon && !dataDirectories.isEmpty() && haveOneOwner(process, table);
        } catch (IOException ended) {
            return false;
        }
        Set<Path> nodeData = new HashSet<>();
        for (Path folder : foldersInUse(process)) {
            if (isInside(folder, dataDirectories)
                    || (!dataDirectories.isEmpty() && isSame(folder, table))) {
                return true;
            }
            if (folder.resolve("..").normalize().endsWith("system_schema")) {
                nodeData.add(folder.resolve("../..").normalize());
            }
        }
        // A node that is still starting has nothing open yet.
        for (String word : command.split("\0", -1)) {
            if (daemon && word.startsWith(STORAGE_OPTION)) {
                Path storage = Path.of(word.substring(STORAGE_OPTION.length()));
                Path base = process.resolve(storage.isAbsolute() ? "root" : "cwd");
                nodeData.add(Path.of(base.toString(), storage.toString(), "data"));
            }
        }
        return nodeData.stream().anyMatch(this::leadsToTable);
    }

    /** The folders of the files that a process has open or mapped. */
    private static Set<Path> foldersInUse(Path process) {
        Set<String> files = new HashSet<>();
        for (String descriptor : namesIn(process.resolve("fd"))) {
            files.add(targetOf(process.resolve("fd/" + descriptor)));
        }
        for (String line : read(process.resolve("maps")).split("\n", -1)) {
            files.add(line.substring(line.indexOf(" /") + 1));
        }
        Set<Path> folders = new HashSet<>();
        for (String file : files) {
            if (file.startsWith("/")) {
                folders.add(folderOf(process, file));
            }
        }
        return folders;
    }

    private static String targetOf(Path descriptor) {
        try {
            return Files.readSymbolicLink(descriptor).toString();
        } catch (IOException closed) {
            return "";
        }
    }

    private static Path folderOf(Path process, String file) {
        try {
            return Path.of(process + "/root" + file.substring(0, file.lastIndexOf('/')));
        } catch (InvalidPathException inAnotherEncoding) {
            return process;
        }
    }

    /** Whether the node with this data directory keeps files where the table is. */
    private boolean leadsToTable(Path data) {
        if (isInside(table, List.of(data))) {
            return true;
        }
        for (String keyspace : namesIn(data)) {
            for (String name : namesIn(data.resolve(keyspace))) {
                Path folder = data.resolve(keyspace).resolve(name);
                if (isInside(table, List.of(folder)) || isOnFurtherDisk(keyspace, name)) {
                    return true;
                }
            }
        }
        return false;
    }

    /** A node keeps its schema on its first disk, and may have nothing open on the others. */
    private boolean isOnFurtherDisk(String keyspace, String name) {
        for (Path data : dataDirectories) {
            if (namesIn(data.resolve("system_schema")).length == 0
                    && isInside(table, List.of(data.resolve(keyspace).resolve(name)))) {
                return true;
            }
        }
        return false;
    }

    private static boolean isInside(Path path, List<Path> folders) {
        for (Path folder : folders) {
            for (Path above = path; above != null; above = above.getParent()) {
                if (isSame(above, folder)) {
                    return true;
                }
            }
        }
        return false;
    }

    private static boolean isSame(Path a, Path b) {
        try {
            return Files.isSameFile(a, b);
        } catch (IOException absent) {
            return false;
        }
    }

    private static boolean haveOneOwner(Path a, Path b) {
        try {
            return Files.getOwner(a).equals(Files.getOwner(b));
        } catch (IOException absent) {
            return false;
        }
    }

    private static String[] namesIn(Path folder) {
        String[] names = new File(folder.toString()).list();
        return names == null ? new String[0] : names;
    }

    /** Empty if the process has ended, or is not ours to look at. */
    private static String read(Path file) {
        try (InputStream in = new FileInputStream(file.toFile())) {
            return new String(in.readAllBytes(), Charset.defaultCharset());
        } catch (IOException unreadable) {
            return "";
        }
    }
}

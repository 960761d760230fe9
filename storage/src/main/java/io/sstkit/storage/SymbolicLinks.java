package io.sstkit.storage;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;

/** Follows the symbolic links in a path one at a time, as the system does. */
final class SymbolicLinks {
    /** Linux gives up after as many. */
    private static final int MAX_LINKS = 40;

    private SymbolicLinks() {}

    /** The absolute path before each link is followed, and then the real one. It need not exist. */
    static List<Path> of(Path path) throws IOException {
        List<Path> routes = new ArrayList<>();
        Deque<Path> ahead = new ArrayDeque<>();
        Path absolute = path.toAbsolutePath();
        for (Path name : absolute) {
            ahead.add(name);
        }
        Path reached = absolute.resolve("/");
        while (!ahead.isEmpty()) {
            Path next = reached.resolve(ahead.remove()).normalize();
            if (routes.size() < MAX_LINKS && Files.isSymbolicLink(next)) {
                Path route = next;
                for (Path name : ahead) {
                    route = route.resolve(name);
                }
                routes.add(route.normalize());
                Path target = Files.readSymbolicLink(next);
                for (int i = target.getNameCount() - 1; i >= 0; i--) {
                    ahead.push(target.getName(i));
                }
                reached = target.isAbsolute() ? target.resolve("/") : reached;
            } else {
                reached = next;
            }
        }
        // After a link, ".." leads elsewhere than the text of the path suggests.
        Path real = reached;
        routes.removeIf(route -> !leadsTo(route, real));
        routes.add(real);
        return routes;
    }

    private static boolean leadsTo(Path route, Path real) {
        try {
            return route.toFile().getCanonicalFile().toPath().equals(real);
        } catch (IOException unresolvable) {
            return false;
        }
    }
}

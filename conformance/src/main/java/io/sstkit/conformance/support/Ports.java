package io.sstkit.conformance.support;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;

/**
 * Ports for servers that must be told theirs before they start.
 *
 * <p>A port that the kernel chose could be chosen again in the seconds until the server binds it.
 * These lie below the range that kernels choose from, and are handed out in turn.
 */
public final class Ports {
    private static final int FIRST = 20_000;
    private static final int COUNT = 12_000;

    /** Builds that run side by side start in different places. */
    private static long next = ProcessHandle.current().pid() * 101;

    private Ports() {}

    /** One on which nothing listens at 127.0.0.1. */
    public static synchronized int free() {
        for (int tries = 0; tries < COUNT; tries++) {
            int port = FIRST + (int) (next++ % COUNT);
            try (ServerSocket probe = new ServerSocket(port, 1, InetAddress.getLoopbackAddress())) {
                return probe.getLocalPort();
            } catch (IOException inUse) {
                // Try the next.
            }
        }
        throw new IllegalStateException("No port of the loopback address can be bound.");
    }
}

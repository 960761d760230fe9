package io.sstkit.conformance.cassandra;

import io.sstkit.conformance.support.Folders;
import java.nio.file.Path;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** A real Cassandra node. It never compacts by itself, so tests decide which SSTables exist. */
public final class CassandraNode implements AutoCloseable {
    private static final Map<NodeConfig, CassandraNode> SHARED = new HashMap<>();

    private final NodeConfig config;
    private final Path home;
    private AgentProcess agent;
    private int keyspaces;

    private CassandraNode(NodeConfig config, Path home) {
        this.config = config.bound();
        this.home = Folders.create(home.toAbsolutePath());
        this.agent = new AgentProcess(this.config, this.home);
    }

    /** Starts a node for the caller to close. It keeps its files in {@code home}. */
    public static CassandraNode start(NodeConfig config, Path home) {
        return new CassandraNode(config, home);
    }

    /** The stock node that all tests of this JVM share. Do not stop it. */
    public static CassandraNode shared() {
        return shared(NodeConfig.stock());
    }

    /** The shared node of this configuration, started on first use. Do not stop it. */
    public static synchronized CassandraNode shared(NodeConfig config) {
        return SHARED.computeIfAbsent(config, CassandraNode::startShared);
    }

    private static CassandraNode startShared(NodeConfig config) {
        // It is never restarted, so it need not flush its own tables at each change of schema.
        NodeConfig forgetful =
                config.withJvmOption("-Dcassandra.unsafesystem=true")
                        .withJvmOption("-Dcassandra.test.flush_local_schema_changes=false");
        // The long tests of the guides stream into it with sstableloader.
        if (Boolean.getBoolean("conformance.long")) {
            forgetful = forgetful.withNativeTransport();
        }
        CassandraNode node = start(forgetful, Folders.temporary("cassandra"));
        Runtime.getRuntime()
                .addShutdownHook(
                        new Thread(
                                () -> {
                                    node.kill();
                                    Folders.delete(node.home);
                                }));
        return node;
    }

    /** The configuration, with the ports that the node took. */
    public NodeConfig config() {
        return config;
    }

    /** Creates a keyspace that no other test uses, and returns its name. */
    public synchronized String newKeyspace() {
        String name = "test_" + ++keyspaces;
        createKeyspace(name);
        return name;
    }

    /** Creates the keyspace with one replica, unless it exists. */
    public void createKeyspace(String name) {
        execute(
                "CREATE KEYSPACE IF NOT EXISTS \""
                        + name
                        + "\" WITH replication = {'class': 'SimpleStrategy', 'replication_factor':"
                        + " 1}");
    }

    /**
     * Runs statements in one session, in which USE holds.
     *
     * @throws RefusedException at the first that is invalid
     */
    public void execute(String... statements) {
        execute(List.of(statements));
    }

    public void execute(List<String> statements) {
        call("execute", statements);
    }

    /**
     * The rows of a query: those of SELECT JSON as Cassandra spells them, others as JSON arrays.
     *
     * @throws RefusedException if the query is invalid
     */
    public List<String> select(String query) {
        return call("execute", List.of(query));
    }

    /** Runs the statement, and returns Cassandra's reason if it refuses. */
    public Optional<String> refusalOf(String statement) {
        try {
            execute(statement);
            return Optional.empty();
        } catch (RefusedException refusal) {
            return Optional.ofNullable(refusal.getMessage());
        }
    }

    /** An existing table. The names are as stored: case counts, and there are no quotes. */
    public NodeTable table(String keyspace, String name) {
        return new NodeTable(this, keyspace, name);
    }

    /**
     * Does the work with the node's clock stopped at {@code now}, which settles expiry and purging.
     * Make no schema changes meanwhile, and give each write its own USING TIMESTAMP.
     */
    public synchronized <T> T at(Instant now, Supplier<T> work) {
        call("clock", List.of(now.toString()));
        try {
            return work.get();
        } finally {
            call("clock", List.of());
        }
    }

    /** Waits until this node sees so many live members in its ring, all with the same schema. */
    public void awaitCluster(int nodes) {
        call("await", List.of(Integer.toString(nodes)));
    }

    /**
     * Streams a {@code keyspace/table} folder in with sstableloader. Needs the native transport.
     */
    public void stream(Path tableFolder) {
        CassandraJvm.run(
                CassandraJvm.SSTABLELOADER,
                "--nodes",
                config.address(),
                "--port",
                config.nativePort(),
                "--storage-port",
                config.storagePort(),
                "--no-progress",
                tableFolder);
    }

    /** Flushes everything and stops taking writes, as {@code nodetool drain} does. */
    public void drain() {
        call("drain", List.of());
    }

    /** Ends the node as {@code kill -9} does. Drain it first to keep the last writes. */
    public void kill() {
        agent.kill();
    }

    /** Starts the node again on the same files, killing it first if it runs. */
    public void restart() {
        kill();
        agent = new AgentProcess(config, home);
    }

    @Override
    public void close() {
        kill();
    }

    Path home() {
        return home;
    }

    synchronized List<String> call(String operation, List<String> args) {
        return agent.call(Stream.concat(Stream.of(operation), args.stream()).toList());
    }
}

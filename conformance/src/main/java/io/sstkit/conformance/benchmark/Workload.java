package io.sstkit.conformance.benchmark;

import java.util.List;
import java.util.function.LongFunction;

/**
 * A table in the keyspace {@code bench}, with a seeded source of unsorted rows.
 *
 * @param definition what follows the table's name in its CREATE TABLE
 * @param rows how many rows it has at scale 1
 * @param source from a seed, the function that gives rows 0, 1, 2 and so on, in that order
 */
record Workload(
        String name,
        String definition,
        List<String> columns,
        long rows,
        LongFunction<LongFunction<List<Object>>> source) {
    static final String KEYSPACE = "bench";

    /** Few, long partitions of small fixed-size values. */
    static final Workload READINGS =
            new Workload(
                    "readings",
                    """
                    (sensor_id uuid, day date, taken_at timestamp, temperature double, humidity float,
                     battery int, status text, PRIMARY KEY ((sensor_id, day), taken_at))
                    WITH CLUSTERING ORDER BY (taken_at DESC)\
                    """,
                    List.of(
                            "sensor_id",
                            "day",
                            "taken_at",
                            "temperature",
                            "humidity",
                            "battery",
                            "status"),
                    5_000_000,
                    seed -> new SeededRows(seed)::reading);

    /** Text, in partitions of very uneven size. */
    static final Workload CHAT =
            new Workload(
                    "chat",
                    """
                    (chatroom_id int, message_id int, content text, user_id int,
                     PRIMARY KEY (chatroom_id, message_id))\
                    """,
                    List.of("chatroom_id", "message_id", "content", "user_id"),
                    5_000_000,
                    seed -> new SeededRows(seed)::message);

    /** One row to a partition, with collections. */
    static final Workload USERS =
            new Workload(
                    "users",
                    """
                    (id uuid PRIMARY KEY, name text, birth timestamp, balance decimal, active boolean,
                     hashtags set<text>, scores map<text, int>)\
                    """,
                    List.of("id", "name", "birth", "balance", "active", "hashtags", "scores"),
                    2_000_000,
                    seed -> new SeededRows(seed)::user);

    static final List<Workload> STANDARD = List.of(READINGS, CHAT, USERS);

    String qualifiedName() {
        return KEYSPACE + "." + name;
    }

    String createTable() {
        return "CREATE TABLE " + qualifiedName() + " " + definition;
    }

    /** The same rows, and so the same cached inputs, for a table with other options. */
    Workload withDefinition(String changed) {
        return new Workload(name, changed, columns, rows, source);
    }

    Workload withRows(long count) {
        return new Workload(name, definition, columns, count, source);
    }
}

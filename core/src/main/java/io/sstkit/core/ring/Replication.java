package io.sstkit.core.ring;

import io.sstkit.core.cql.CqlText;
import io.sstkit.core.cql.Tokens;
import io.sstkit.core.display.Printable;
import io.sstkit.core.error.InvalidRequestException;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;

/**
 * The {@code replication} map of a keyspace. Any strategy may be named, so that every schema can be
 * read. Only placing replicas needs a known strategy.
 */
public record Replication(Map<String, String> options) {
    static final String CLASS = "class";
    static final String FACTOR = "replication_factor";
    static final String SIMPLE = "SimpleStrategy";
    static final String NETWORK_TOPOLOGY = "NetworkTopologyStrategy";

    public Replication {
        if (!options.containsKey(CLASS)) {
            throw new InvalidRequestException(
                    "replication needs a 'class': " + SIMPLE + " or " + NETWORK_TOPOLOGY);
        }
        options = Collections.unmodifiableMap(new LinkedHashMap<>(options));
    }

    /**
     * Reads a {@code --replication} argument: a map as CREATE KEYSPACE takes, or {@code
     * dc1:3,dc2:2} for NetworkTopologyStrategy. A bare number is refused, as it would leave the
     * strategy to a guess, and the two place replicas differently.
     */
    public static Replication parse(String argument) {
        if (argument.stripLeading().startsWith("{")) {
            return new Replication(Tokens.parseOptionMap("--replication", argument));
        }
        Map<String, String> options = new LinkedHashMap<>();
        options.put(CLASS, NETWORK_TOPOLOGY);
        for (String part : argument.split(",", -1)) {
            int colon = Math.max(part.lastIndexOf(':'), part.lastIndexOf('='));
            String name = part.substring(0, Math.max(colon, 0)).strip();
            if (name.isEmpty() || options.put(name, part.substring(colon + 1).strip()) != null) {
                throw new InvalidRequestException(
                        "--replication takes each data centre once, as in dc1:3,dc2:2, or the map"
                                + " of CREATE KEYSPACE, as in \"{'class': 'SimpleStrategy',"
                                + " 'replication_factor': 3}\"; found "
                                + Printable.line(CqlText.string(argument)));
            }
        }
        return new Replication(options);
    }

    /** The strategy's class, without its package. */
    String strategy() {
        String name = options.getOrDefault(CLASS, "");
        return name.substring(name.lastIndexOf('.') + 1);
    }

    public String toCql() {
        return CqlText.map(options);
    }

    /** On how many nodes each row is. Where the options do not say, on two at least. */
    public int copies() {
        int sum =
                options.values().stream()
                        .filter(factor -> factor.matches("\\d{1,4}(/\\d+)?"))
                        .mapToInt(factor -> Integer.parseInt(factor.replaceFirst("/.*", "")))
                        .sum();
        return sum == 0 ? 2 : sum;
    }
}

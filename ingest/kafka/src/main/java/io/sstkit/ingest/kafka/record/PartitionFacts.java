package io.sstkit.ingest.kafka.record;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLDecoder;
import java.net.URLEncoder;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;

/**
 * What the change events of one partition have shown so far. It is stored with the partition's
 * position, so that it outlives those events. Facts are only ever added. Safe for many threads.
 *
 * <pre>
 * start               the partition has been read from its first event
 * large.FIELD         the field has had a value that Debezium may withhold
 * placeholder.FIELD   Debezium sends its placeholder for such a value, and never null
 * </pre>
 */
public final class PartitionFacts {
    private static final String START = "start";
    private static final String LARGE = "large.";
    private static final String PLACEHOLDER = "placeholder.";

    private final Set<String> facts = new TreeSet<>();
    private volatile List<String> large = List.of();
    private volatile List<String> doubted = List.of();

    /** Where this run began, if no table had a record of the partition before. It is not stored. */
    private volatile long firstOffset = -1;

    /** Takes what {@link #toText} gave. */
    public void addAll(String text) {
        for (String fact : text.split("/", -1)) {
            if (!fact.isEmpty()) {
                add(URLDecoder.decode(fact, UTF_8));
            }
        }
    }

    /** It has no spaces, commas or colons, and is empty if nothing is known. */
    public synchronized String toText() {
        return facts.stream()
                .map(fact -> URLEncoder.encode(fact, UTF_8))
                .collect(Collectors.joining("/"));
    }

    private synchronized void add(String fact) {
        if (facts.add(fact)) {
            List<String> fields =
                    facts.stream()
                            .filter(known -> known.startsWith(LARGE))
                            .map(known -> known.substring(LARGE.length()))
                            .toList();
            // In this order, so that whoever sees the new count also sees the field.
            doubted = fields.stream().filter(name -> !facts.contains(PLACEHOLDER + name)).toList();
            large = fields;
        }
    }

    /** When this grows, a later event that has already been decoded may mean something else. */
    public int largeFieldCount() {
        return large.size();
    }

    public void setFirstOffset(long offset) {
        firstOffset = offset;
    }

    boolean isFirstOffset(long offset) {
        return offset == firstOffset;
    }

    void noteStart() {
        add(START);
    }

    synchronized boolean isReadFromStart() {
        return facts.contains(START);
    }

    void noteLarge(String field) {
        if (!isLarge(field)) {
            add(LARGE + field);
        }
    }

    boolean isLarge(String field) {
        return large.contains(field);
    }

    void notePlaceholder(String field) {
        add(PLACEHOLDER + field);
    }

    synchronized boolean hasPlaceholder(String field) {
        return facts.contains(PLACEHOLDER + field);
    }

    /** The large fields that are not known to have a placeholder. */
    List<String> doubtedFields() {
        return doubted;
    }
}

package io.sstkit.table.catalog;

import io.sstkit.core.error.InvalidRequestException;
import io.sstkit.core.ring.Node;
import io.sstkit.core.ring.Placement;
import io.sstkit.core.ring.Replication;
import io.sstkit.core.ring.Ring;
import io.sstkit.core.schema.TableSchema;
import io.sstkit.core.token.TokenRange;
import io.sstkit.table.TableSource;
import io.sstkit.table.node.NodeRing;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The ring that some nodes' files come from, and which of its nodes are at hand. */
public final class SourceRing {
    private final Map<Long, Node> owners = new HashMap<>();
    private final Set<String> atHand = new HashSet<>();

    private final List<NodeRing> views;

    SourceRing(List<NodeRing> views) {
        this.views = List.copyOf(views);
        for (NodeRing view : views) {
            owners.putAll(view.owners());
            if (view.address() != null) {
                atHand.add(view.address());
            }
        }
    }

    /** Empty if the sources have no token map or system.local, or use another partitioner. */
    public Optional<Ring> ring() {
        return owners.isEmpty() ? Optional.empty() : Optional.of(new Ring(owners));
    }

    /** The nodes of the ring whose files are not among the sources. */
    public List<String> absentNodes() {
        Set<String> absent = addressesOf(owners.values());
        absent.removeAll(atHand);
        return List.copyOf(absent);
    }

    /** For when the nodes at hand still cover the ring. */
    public String describeAbsent() {
        return "The sources lack "
                + String.join(", ", absentNodes())
                + ". Every token has a replica at hand, but writes that reached only absent nodes are not seen.";
    }

    /**
     * The placement, only if every node agrees on it. A schema that the user gives does not count,
     * since it may have the replication of another cluster.
     */
    public Optional<Placement> agreedPlacementOf(TableSource source) {
        Set<Map<String, String>> replications = new HashSet<>();
        for (TableSource.Copy copy : source.copies()) {
            Replication own =
                    source.storedSchemaOf(copy).map(TableSchema::replication).orElse(null);
            if (own == null) {
                return Optional.empty();
            }
            replications.add(own.options());
        }
        TableSchema stored = source.storedSchema();
        return stored != null && replications.size() == 1 && views.stream().allMatch(this::agrees)
                ? placementOf(source, stored)
                : Optional.empty();
    }

    /** A view need only have its own data centre. Old token maps have no racks. */
    private boolean agrees(NodeRing view) {
        Set<String> centers = new HashSet<>();
        view.owners().values().forEach(node -> centers.add(node.dataCenter()));
        Map<Long, Node> expected = new HashMap<>(owners);
        expected.values().removeIf(node -> !centers.contains(node.dataCenter()));
        return !expected.isEmpty()
                && expected.equals(view.owners())
                && expected.values().stream().noneMatch(node -> node.rack().equals("null"));
    }

    Optional<Placement> placementOf(TableSource source, TableSchema schema) {
        Set<String> nodes = new HashSet<>();
        source.copies().forEach(copy -> copy.location().origin().address().ifPresent(nodes::add));
        return nodes.size() < source.copies().size()
                ? Optional.empty()
                : placement(schema).filter(it -> addressesOf(it.nodes()).containsAll(nodes));
    }

    /** Where a table's replicas lay, in the data centres that the sources know. */
    private Optional<Placement> placement(TableSchema table) {
        Replication replication = table.replication();
        if (owners.isEmpty() || replication == null || table.usesTablets()) {
            return Optional.empty();
        }
        Map<String, String> options = new LinkedHashMap<>(replication.options());
        options.keySet()
                .removeIf(
                        key ->
                                !Set.of("class", "replication_factor").contains(key)
                                        && !hasCenter(key));
        try {
            return Optional.of(new Ring(owners).place(new Replication(options)));
        } catch (InvalidRequestException unknownStrategy) {
            return Optional.empty();
        }
    }

    /** Says so if the table was kept only in data centres that the sources do not know. */
    public Optional<String> otherCentersOf(@Nullable TableSchema stored) {
        Replication replication = stored == null || owners.isEmpty() ? null : stored.replication();
        if (stored == null
                || replication == null
                || replication.options().containsKey("replication_factor")) {
            return Optional.empty();
        }
        Map<String, String> factors = new TreeMap<>(replication.options());
        factors.remove("class");
        factors.values().removeIf("0"::equals);
        return factors.isEmpty() || factors.keySet().stream().anyMatch(this::hasCenter)
                ? Optional.empty()
                : Optional.of(
                        stored.cqlName()
                                + " has its replicas in "
                                + String.join(", ", factors.keySet())
                                + ", but the sources have no node from there.");
    }

    /** Says which part of a table none of the nodes at hand holds, if there may be any. */
    public Optional<String> gapIn(TableSchema table) {
        if (absentNodes().isEmpty()) {
            return Optional.empty();
        }
        String absent = " The sources lack " + String.join(", ", absentNodes()) + ".";
        Placement placement = placement(table).orElse(null);
        if (placement == null) {
            return Optional.of(
                    "The nodes at hand may not cover the whole ring for "
                            + table.cqlName()
                            + ", whose replication is not known."
                            + absent);
        }
        List<TokenRange> uncovered =
                placement.segments().stream()
                        .filter(it -> Collections.disjoint(addressesOf(it.replicas()), atHand))
                        .map(Placement.Segment::range)
                        .toList();
        double share = TokenRange.fractionIn(uncovered);
        return share == 0
                ? Optional.empty()
                : Optional.of(
                        String.format(
                                Locale.ROOT,
                                "The nodes at hand do not cover the whole ring: %.1f%% of the tokens of %s have no replica among them.%s",
                                Math.max(0.1, share * 100),
                                table.cqlName(),
                                absent));
    }

    private boolean hasCenter(String name) {
        return owners.values().stream().anyMatch(node -> node.dataCenter().equals(name));
    }

    private static Set<String> addressesOf(Collection<Node> nodes) {
        return nodes.stream().map(Node::address).collect(Collectors.toCollection(TreeSet::new));
    }
}

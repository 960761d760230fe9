package io.sstkit.core.row;

import static org.assertj.core.api.Assertions.assertThat;

import io.sstkit.core.schema.SchemaParser;
import io.sstkit.core.schema.TableSchema;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ClusteringOrderTest {
    private static final String STEM = "https://example.org/";

    private final Random random = new Random(20);

    @ParameterizedTest
    @ValueSource(strings = {"ASC", "DESC"})
    void prefixesAfterAStemNeverContradictTheOrder(String direction) {
        TableSchema schema =
                SchemaParser.parse(
                        "CREATE TABLE k.t (k int, c text, PRIMARY KEY (k, c)) WITH CLUSTERING ORDER BY (c "
                                + direction
                                + ")");
        ClusteringOrder order =
                ClusteringOrder.around(
                        schema, List.of(at(STEM + "a"), Clustering.top(), at(STEM + "z")));

        assertThat(order.sortPrefix(at(STEM + "b"))).isNotEqualTo(order.sortPrefix(at(STEM + "c")));
        for (int round = 0; round < 5_000; round++) {
            Clustering one = anyPlace();
            Clustering other = anyPlace();
            assertThat(Long.compare(order.sortPrefix(one), order.sortPrefix(other)))
                    .isIn(0, Integer.signum(order.compare(one, other)));
        }
    }

    /** Half of them leave the stem somewhere. */
    private Clustering anyPlace() {
        StringBuilder text = new StringBuilder(STEM);
        text.setLength(Math.min(STEM.length(), random.nextInt(2 * STEM.length())));
        random.ints(random.nextInt(12), 0, 4).forEach(i -> text.append("\0/x\u00ff".charAt(i)));
        return at(text.toString());
    }

    private static Clustering at(String value) {
        return Clustering.of(
                Clustering.Side.AT, List.of(value.getBytes(StandardCharsets.ISO_8859_1)));
    }
}

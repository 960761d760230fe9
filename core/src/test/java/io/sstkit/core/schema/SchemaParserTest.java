package io.sstkit.core.schema;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import io.sstkit.core.PublicCases;
import io.sstkit.core.cqltype.UserType;
import io.sstkit.core.schema.CompressionOptions.Codec;
import io.sstkit.core.schema.IndexDefinition.Kind;
import io.sstkit.core.schema.IndexDefinition.Target;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

class SchemaParserTest {
    private static final String DESCRIBE = SchemaRule.resource("describe.cql");

    @Test
    void readsATableOutOfDescribeSchema() {
        TableSchema orders = pick("orders");
        assertThat(orders.selectAllColumns())
                .hasToString(
                        "[customer, day, placed, tier, \"Item\", codes, embedding, prices, ship_to,"
                                + " tags]");
        assertThat(orders.column("placed").isDescending()).isTrue();
        assertThat(orders.column("tier").isStatic()).isTrue();
        assertThat(orders.replication().options()).containsEntry("east", "3");
        assertThat(orders.indexes())
                .extracting(IndexDefinition::name, IndexDefinition::kind, IndexDefinition::target)
                .containsExactly(
                        tuple("orders_tags_idx", Kind.LEGACY, Target.VALUES),
                        tuple("by_key", Kind.LEGACY, Target.KEYS),
                        tuple("by_item", Kind.SAI, Target.SIMPLE),
                        tuple("by_codes", Kind.SAI, Target.FULL));
        assertThat(SchemaParser.parse(orders.toCql())).isEqualTo(orders);
    }

    @Test
    void readsACompactTableOutOfItsComment() {
        assertThat(pick("old").isStaticCompact()).isTrue();
        assertThat(pick("old").selectAllColumns()).hasToString("[id, v]");
    }

    @Test
    void readsOptions() {
        TableOptions options = pick("orders").options();
        assertThat(options.compression())
                .isEqualTo(
                        new CompressionOptions(
                                Codec.ZSTD, 65536, 0, Map.of("compression_level", "7")));
        assertThat(options.bloomFilterFpChance()).isEqualTo(0.02);
        assertThat(options.minIndexInterval()).isEqualTo(64);
        assertThat(options.defaultTimeToLive()).isEqualTo(3600);
        assertThat(options.gcGraceSeconds()).hasValue(600);
        assertThat(options.compactionClass()).isEqualTo("SizeTieredCompactionStrategy");
        assertThat(options.onlyPurgeRepairedTombstones()).isTrue();
        assertThat(options.asWritten()).containsEntry("comment", "'it''s; fine'");
    }

    @Test
    void givesCassandrasDefaults() {
        TableOptions plain = optionsOf("comment = ''");
        assertThat(plain.compression())
                .isEqualTo(new CompressionOptions(Codec.LZ4, 16384, 0, Map.of()));
        assertThat(plain.compression().maxCompressedLength()).isEqualTo(Integer.MAX_VALUE);
        assertThat(plain.gcGraceSeconds()).hasValue(864_000);
        assertThat(plain.bloomFilterFpChance()).isEqualTo(0.01);
        assertThat(
                        optionsOf("compaction = {'class': 'LeveledCompactionStrategy'}")
                                .bloomFilterFpChance())
                .isEqualTo(0.1);
    }

    @Test
    void takesOldAndForeignOptionsButWritesOnlyCassandras() {
        TableOptions options =
                optionsOf(
                        """
                        compression = {'sstable_compression': 'SnappyCompressor', 'chunk_length_kb': 64}
                        AND dclocal_read_repair_chance = 0.1 AND nodesync = {'enabled': 'true'}
                        AND tombstone_gc = {'mode': 'timeout'} AND cdc = {'enabled': true}
                        """);
        assertThat(options.asWritten()).hasSize(5);
        assertThat(options.kept())
                .isEqualTo(
                        Map.of(
                                "compression",
                                "{'class': 'SnappyCompressor', 'chunk_length_in_kb': '64'}"));
        assertThat(optionsOf("compression = {'sstable_compression': ''}").compression().isEnabled())
                .isFalse();
    }

    @Test
    void readsACompressionArgument() {
        assertThat(CompressionOptions.parse("Zstd")).isEqualTo(CompressionOptions.of(Codec.ZSTD));
        assertThat(CompressionOptions.parse("none").isEnabled()).isFalse();
        assertThat(
                        CompressionOptions.parse("{'class': 'lz4', 'min_compress_ratio': 1.5}")
                                .maxCompressedLength())
                .isEqualTo(10923);
        for (String bad : List.of("", "gzip", "zstd.", "{'class': 'lz4'} x")) {
            assertThatThrownBy(() -> CompressionOptions.parse(bad))
                    .hasMessageContaining("compression");
        }
    }

    @Test
    void picksByNameOrListsTheChoices() {
        assertThat(pick("Archive.Users").keyspace()).isEqualTo("archive");
        assertThatThrownBy(() -> pick(null))
                .hasMessageContaining("Pick one with --table: shop.orders, shop.users,");
        assertThatThrownBy(() -> pick("users"))
                .hasMessageEndingWith(
                        ": shop.users, archive.users\nIn a program, --table is table.");
        assertThatThrownBy(() -> pick("ordres")).hasMessageContaining("Did you mean orders?");
        assertThatThrownBy(() -> pick("places")).hasMessageContaining("PointType");
        assertThat(SchemaParser.parseForDirectory("f", DESCRIBE, "shop", "users"))
                .isEqualTo(pick("shop.users"));
        assertThat(SchemaParser.parseForDirectory("f", pick("orders").toCql(), "tmp", "copy"))
                .isEqualTo(pick("orders"));
    }

    @Test
    void settlesTheKeyspace() {
        String table = "CREATE TABLE t (k int PRIMARY KEY);";
        String keyspace = "CREATE KEYSPACE a WITH replication = {'class': 'SimpleStrategy'};";
        assertThat(SchemaParser.parse(table).keyspace()).isEqualTo("sstkit");
        assertThat(SchemaParser.parse(keyspace + table).keyspace()).isEqualTo("a");
        assertThat(SchemaParser.parse("f", keyspace + table, "b", null).keyspace()).isEqualTo("b");
        assertThat(SchemaParser.parse("f", "USE c;" + table, "b", null).keyspace()).isEqualTo("c");
    }

    @Test
    void tellsAQuotedUserTypeFromTheBuiltInOne() {
        TableSchema table =
                SchemaParser.parse(
                        "CREATE TYPE \"date\" (a int); CREATE TABLE t (k date PRIMARY KEY, v"
                                + " \"date\")");
        assertThat(table.column("v").type()).isInstanceOf(UserType.class);
        assertThat(SchemaParser.parse(table.toCql())).isEqualTo(table);
    }

    @Test
    void readsViews() {
        TableSchema byName = pick("users_by_name");
        assertThat(byName.selectAllColumns()).hasToString("[name, id, joined]");
        assertThat(byName.clustering())
                .extracting(Column::isDescending)
                .containsExactly(false, true);
        assertThat(byName.hasStrictLiveness()).isTrue();
        assertThat(SchemaParser.parse(byName.toCql())).isEqualTo(byName);
        TableSchema byDay = pick("users_by_day");
        assertThat(byDay.selectAllColumns()).hasToString("[joined, id, city, name]");
        assertThat(byDay.hasStrictLiveness()).isFalse();
    }

    @Test
    void replaysASnapshotsDropsAndAdditions() {
        TableSchema table =
                SchemaParser.parse(
                        """
                        \uFEFFCREATE TYPE IF NOT EXISTS ks.u (a int);\r
                        CREATE TABLE IF NOT EXISTS ks.t (k int PRIMARY KEY, s set<int>, gone text, v u)\r
                            WITH ID = 5bc52802-de25-35ed-aeab-188eecebb090\r
                            AND DROPPED COLUMN RECORD old int USING TIMESTAMP 7;\r
                        ALTER TABLE ks.t DROP s USING TIMESTAMP 20;\r
                        ALTER TABLE ks.t ADD s set<int>;\r
                        ALTER TABLE ks.t DROP gone USING TIMESTAMP 10;\r
                        ALTER TYPE ks.u ADD b text;\r
                        ALTER TYPE ks.u RENAME a TO first;\r
                        ALTER TABLE ks.t WITH gc_grace_seconds = 1;\r
                        """);
        assertThat(table.regulars())
                .extracting(Column::name, Column::index, Column::isHidden, Column::droppedAt)
                .containsExactly(
                        tuple("gone", 0, true, 10L),
                        tuple("old", 1, true, 7L),
                        tuple("s", 2, false, 20L),
                        tuple("v", 3, false, Column.NEVER_DROPPED));
        assertThat(table.column("gone")).isNull();
        assertThat(((UserType) table.column("v").type()).fieldNames())
                .containsExactly("first", "b");
        assertThat(table.options().gcGraceSeconds()).hasValue(1);
        assertThat(SchemaParser.parse(table.toCql())).isEqualTo(table);
    }

    @Test
    void refusesToReviveCellsOfAColumnDroppedAtAnUnknownTime() {
        String script =
                "CREATE TABLE t (k int PRIMARY KEY, v int);\nALTER TABLE t DROP v;\n"
                        + "ALTER TABLE t ADD v int;";
        assertThatThrownBy(() -> SchemaParser.parse(script))
                .hasMessageStartingWith("schema line 3, column 19: column v was dropped at an");
    }

    @Test
    void readsEverySharedSchema() throws IOException {
        Pattern create = Pattern.compile("(?m)^CREATE TABLE ([\\w.]+)");
        for (Path file : PublicCases.files("", "schema.cql")) {
            String cql = Files.readString(file);
            assertThat(create.matcher(cql).results())
                    .as("%s", file)
                    .isNotEmpty()
                    .allSatisfy(
                            name -> {
                                TableSchema table =
                                        SchemaParser.parse("f", cql, null, name.group(1));
                                assertThat(SchemaParser.parse(table.toCql())).isEqualTo(table);
                            });
        }
    }

    private static TableSchema pick(String table) {
        return SchemaParser.parse("describe.cql", DESCRIBE, null, table);
    }

    private static TableOptions optionsOf(String options) {
        return SchemaParser.parse("CREATE TABLE t (k int PRIMARY KEY) WITH " + options).options();
    }

    @Test
    void aCollectionThatAlterTypeAddedToANonFrozenTypeIsOneCell() {
        TableSchema table =
                SchemaParser.parse(
                        "CREATE TYPE u (a int, b list<int>); CREATE TABLE t (k int PRIMARY KEY, v"
                                + " u)");

        assertThat(table.column("v").isComplex()).isTrue();
        assertThat(table.column("v").type().subtypes().get(1)).hasToString("frozen<list<int>>");
    }

    @Test
    void aViewWithoutItsTableSaysWhereToGetBoth() {
        String cql =
                "CREATE MATERIALIZED VIEW ks.v AS SELECT * FROM ks.t WHERE a IS NOT NULL PRIMARY"
                        + " KEY (a, k)";

        assertThatThrownBy(() -> SchemaParser.parse(cql))
                .hasMessageContainingAll("ks.t", "DESCRIBE KEYSPACE");
    }
}

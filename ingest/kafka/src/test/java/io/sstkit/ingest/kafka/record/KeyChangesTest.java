package io.sstkit.ingest.kafka.record;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.sstkit.core.error.MalformedValueException;
import java.util.List;
import java.util.Set;
import java.util.function.BinaryOperator;
import java.util.function.UnaryOperator;
import org.apache.avro.Schema;
import org.apache.kafka.common.header.Header;
import org.apache.kafka.common.header.internals.RecordHeader;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Change events for a table whose key is not the source's, which is {@code id}. */
class KeyChangesTest {
    private static final String KEY = "{'id':1}";
    private static final String FULL = "REPLICA IDENTITY FULL";
    private static final String WORD = "'" + SourceFacts.UNAVAILABLE_VALUE + "'";
    private static final String ROW_SCHEMA =
            "'type':'struct','name':'t.Value','fields':[{'field':'id','type':'int32'},{'field':'owner','type':'int32'%s},{'field':'v','type':'string','optional':true}]";

    private final Messages messages = new Messages();

    @BeforeEach
    void keyByOwner() {
        messages.table("owner int, id int, v text, PRIMARY KEY (owner, id)");
    }

    private static String row(Object owner, String v) {
        return "{'id':1,'owner':" + owner + ",'v':" + v + "}";
    }

    private static String event(String op, String before, String after) {
        return "{'before':%s,'after':%s,'source':{'ts_us':1600000000000000,'lsn':9},'op':'%s'}"
                .formatted(before, after, op);
    }

    private static String withSchema(String ownerIs, String event) {
        return "{'schema':{'type':'struct','fields':[{'field':'before',%1$s},{'field':'after',%1$s}]},'payload':%2$s}"
                .formatted(ROW_SCHEMA.formatted(ownerIs), event);
    }

    private static Header header(String name) {
        return new RecordHeader(name, Messages.bytes(KEY));
    }

    private void assertRefused(String value, String reason, Header... headers) {
        assertThatThrownBy(() -> messages.decode(KEY, value, headers))
                .isInstanceOf(MalformedValueException.class)
                .hasMessageContaining(reason);
    }

    @Test
    void whatMayBeFillerIsNoKey() {
        String zero = event("d", row(0, "null"), "null");
        String seven = event("d", row(7, "null"), "null");
        for (String event :
                List.of(
                        zero,
                        withSchema("", zero),
                        seven,
                        withSchema(",'default':7", seven),
                        event("d", "null", "null"),
                        event("d", row(0, "'a'"), "null"))) {
            assertRefused(event, FULL);
        }
        assertRefused(withSchema("", event("u", row(0, "null"), row(8, "null"))), FULL);
        messages.wholeOldRows = true;
        assertThat(messages.decode(KEY, zero)).isEqualTo("0/1 deleted");
    }

    @Test
    void whatCannotBeFillerIsAKey() {
        assertThat(messages.decode(KEY, withSchema("", event("d", row(7, "null"), "null"))))
                .isEqualTo("7/1 deleted");
        assertThat(
                        messages.decode(
                                KEY,
                                withSchema(",'optional':true", event("d", row(0, "null"), "null"))))
                .isEqualTo("0/1 deleted");
        assertThat(messages.decode(KEY, withSchema("", event("d", row(0, "'a'"), "null"))))
                .isEqualTo("0/1 deleted");
    }

    @Test
    void withoutASchemaADeletedRowsLastEventTellsItsValuesFromDefaults() {
        String delete = event("d", row(7, "'a'"), "null");
        assertRefused(delete, "--whole-old-rows");
        messages.earlier = event("c", "null", row(42, "'a'"));
        assertRefused(delete, FULL);
        assertRefused(event("u", row(7, "'a'"), row(8, "'a'")), FULL);
        messages.earlier = event("c", "null", row(7, "'a'"));
        assertThat(messages.decode(KEY, delete)).isEqualTo("7/1 deleted");
    }

    /**
     * REPLICA IDENTITY USING INDEX sends the zero or the default for a column outside the index.
     */
    @ParameterizedTest
    @ValueSource(ints = {0, 7})
    void aFlattenedOldValueMayBeFillerToo(int filler) {
        String update =
                "{'schema':{%s},'payload':{'id':1,'owner':8,'v':null,'__op':'u','__before_owner':%%d}}"
                        .formatted(ROW_SCHEMA.formatted(",'default':7"));
        assertThat(messages.decode(KEY, update.formatted(42)))
                .isEqualTo("42/1 deleted; 8/1 v=null");
        messages.earlier = row(42, "null");
        assertRefused(update.formatted(filler), FULL);
        messages.earlier = row(filler, "null");
        assertThat(messages.decode(KEY, update.formatted(filler)))
                .isEqualTo(filler + "/1 deleted; 8/1 v=null");
    }

    @Test
    void withoutASchemaASecondDefaultProvesNothing() {
        String delete = event("d", "{'id':1,'owner':7,'v':'new','total':null}", "null");
        messages.table("owner int, id int, v text, total int, PRIMARY KEY (owner, id)");
        assertRefused(delete, "--whole-old-rows");
        messages.wholeOldRows = true;
        assertThat(messages.decode(KEY, delete)).isEqualTo("7/1 deleted");
    }

    /** REPLICA IDENTITY USING INDEX of an index that has only the owner. */
    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void theSourcesOwnKeyMayBeFiller(boolean hasSchema) {
        messages.table("id int PRIMARY KEY, owner int, v text");
        UnaryOperator<String> zero =
                event -> (hasSchema ? withSchema("", event) : event).replace("'id':1", "'id':0");
        UnaryOperator<String> delete =
                old -> messages.decode("{'id':0}", zero.apply(event("d", old, "null")));
        assertThatThrownBy(() -> delete.apply(row(7, "null")))
                .hasMessageContaining("id may be filler");
        assertThat(delete.apply(row(0, "null"))).isEqualTo("0 deleted");
        messages.earlier = zero.apply(event("c", "null", row(7, "null")));
        assertThat(delete.apply(row(7, "null"))).isEqualTo("0 deleted");
        messages.earlier = zero.apply(event("c", "null", row(7, "'another row has none'")));
        assertThatThrownBy(() -> delete.apply(row(7, "null")))
                .hasMessageContaining("id may be filler");
        assertThatThrownBy(() -> delete.apply(row(8, "null")))
                .hasMessageContaining("id may be filler");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "''",
                "'0.00'",
                "'AAAAAA=='",
                "'00:00:00Z'",
                "'1970-01-01T00:00:00.000000Z'",
                "{'x':0.0,'y':0.0,'wkb':'AQEAAAAAAAAAAAAAAAAAAAAAAAAA','srid':null}",
                "{'wkb':'AQcAAAAAAAAA','srid':null}"
            })
    void fillerBesideAKeyOfZeroCastsNoDoubtOnIt(String filler) {
        messages.table("id int PRIMARY KEY");
        messages.ignoreExtraFields = true;
        String delete = event("d", "{'id':0,'v':" + filler + "}", "null");
        assertThat(messages.decode("{'id':0}", delete)).isEqualTo("0 deleted");
    }

    @Test
    void aKeyWithAZeroNeedsAnEarlierEventIfNothingElseCanShowIt() {
        messages.table("id int, line int, owner int, PRIMARY KEY (id, line)");
        String key = "{'id':0,'line':2}";
        String row = "{'id':0,'line':2,'owner':%d}";
        String delete = event("d", row.formatted(7), "null");
        assertThatThrownBy(() -> messages.decode(key, delete))
                .hasMessageContaining("id may be filler");
        messages.earlier = event("c", "null", row.formatted(8));
        assertThat(messages.decode(key, delete)).isEqualTo("0/2 deleted");

        messages.valueFormat = Formats.Value.FLATTENED;
        messages.earlier = null;
        assertThatThrownBy(() -> messages.decode(key, null))
                .hasMessageContaining("id may be filler");
        assertThat(messages.decode("{'id':1,'line':2}", null)).isEqualTo("1/2 deleted");
        messages.earlier = row.formatted(8);
        assertThat(messages.decode(key, null)).isEqualTo("0/2 deleted");
    }

    @ParameterizedTest
    @ValueSource(strings = {"A", "AA", "T", "Z", "-"})
    void aLetterIsNoZero(String id) {
        messages.table("id text PRIMARY KEY, owner int");
        String delete = event("d", "{'id':'" + id + "','owner':7}", "null");
        assertThat(messages.decode("{'id':'" + id + "'}", delete)).isEqualTo(id + " deleted");
    }

    @Test
    void aNullMayBeALargeArrayForWhichDebeziumHasNoPlaceholder() {
        messages.table("id int PRIMARY KEY, owner int, v list<double>");
        BinaryOperator<String> arrayOf =
                (type, event) ->
                        withSchema("", event)
                                .replace(
                                        "'type':'string'",
                                        "'type':'array','items':{'type':'" + type + "'}");
        String update = event("u", "null", row(7, "null"));
        messages.earlier = event("c", "null", row(7, array(300)));
        assertRefused(arrayOf.apply("double", update), "the null in v may stand for");
        messages.earlier = update;
        assertRefused(arrayOf.apply("double", update), "the null in v may stand for");
        messages.earlier = event("c", "null", row(7, array(300)));
        for (String safe :
                List.of(
                        arrayOf.apply("int32", update),
                        arrayOf.apply("double", event("u", row(7, "[1.5]"), row(7, "null"))))) {
            assertThat(messages.decode(KEY, safe)).startsWith("1 owner=7");
        }
        Header newKey = header("__debezium.newkey");
        String delete = arrayOf.apply("double", event("d", row(0, "null"), "null"));
        String wholeDelete = arrayOf.apply("double", event("d", row(7, "[1.5]"), "null"));
        assertRefused(delete, "the null in v may stand for", newKey);
        assertThat(messages.decode(KEY, delete)).isEqualTo("1 deleted");
        assertThat(messages.decode(KEY, wholeDelete, newKey)).isEqualTo("1 deleted");
        messages.earlier = event("c", "null", row(7, "null"));
        assertThat(messages.decode(KEY, delete, newKey)).isEqualTo("1 deleted");
        assertThat(messages.decode(KEY, arrayOf.apply("double", update))).startsWith("1 owner=7");
        messages.earlier = null;
        messages.mapping = "id = value.id, owner = value.owner";
        assertThat(messages.decode(KEY, arrayOf.apply("double", update))).isEqualTo("1 owner=7");
    }

    private static String array(int elements) {
        return "[" + "1.5,".repeat(elements - 1) + "1]";
    }

    @ParameterizedTest
    @CsvSource({"10, 0, true", "60, 0, true", "60, 2, false", "10, 8, true", "10, 40, false"})
    void anArrayStaysInLineIfItsRowFitsWithEachValueCutToItsSize(
            int elements, int longTexts, boolean isInline) {
        messages.table("id int PRIMARY KEY, v vector<float, 2>");
        messages.ignoreExtraFields = true;
        StringBuilder others = new StringBuilder();
        for (int i = 0; i < 40; i++) {
            others.append(
                    ",'c%d':%s".formatted(i, i < longTexts ? "'" + "x".repeat(5000) + "'" : i));
        }
        messages.earlier = event("c", "null", row(7, array(elements) + others));
        String update = event("u", "null", row(7, "null"));
        if (isInline) {
            assertThat(messages.decode(KEY, update)).isEqualTo("1 v=null");
        } else {
            assertRefused(update, "the null in v may stand for");
        }
    }

    @Test
    void aFlattenedNullNeedsASmallArrayOrAnOldValue() {
        messages.table("id int PRIMARY KEY, w frozen<list<double>>");
        messages.mapping = "id = value.id, w = value.v";
        messages.valueFormat = Formats.Value.FLATTENED;
        Header newKey = header("__debezium.newkey");
        String update = row(7, "null");
        String delete = row(7, "null,'__deleted':'true'");
        messages.earlier = row(7, array(300));
        assertRefused(update, "add.fields=op,lsn,snapshot,before.v");
        assertRefused(delete, "the null in v may stand for", newKey);
        assertRefused(null, "the null in v may stand for", newKey);
        assertThat(messages.decode(KEY, row(7, "null,'__before_v':" + array(300))))
                .isEqualTo("1 w=null");
        messages.wholeOldRows = true;
        assertThat(messages.decode(KEY, update)).isEqualTo("1 w=null");
        messages.wholeOldRows = false;
        messages.earlier = row(7, array(3));
        assertThat(messages.decode(KEY, delete, newKey)).isEqualTo("1 deleted");
        assertThat(messages.decode(KEY, null, newKey)).isEqualTo("1 deleted");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void suchArraysAreKnownInAvroToo(boolean isSmallint) {
        Schema envelope =
                Messages.avro(
                        "{'name':'before','type':['null',{'type':'record','name':'Value','fields':[{'name':'id','type':'int'},{'name':'v','type':['null',{'type':'array','items':['null',%s]}]}]}]},"
                                        .formatted(
                                                isSmallint
                                                        ? "{'type':'int','connect.type':'int16'}"
                                                        : "'int'")
                                + "{'name':'after','type':['null','Value']},{'name':'source','type':{'type':'map','values':'long'}},{'name':'op','type':'string'}");
        messages.table("id int PRIMARY KEY, v list<int>");
        messages.valueFormat = Formats.Value.AVRO;
        messages.valueSchemas = List.of(envelope);
        byte[] update =
                Messages.encode(envelope, event("u", "null", "{'Value':{'id':1,'v':null}}"));
        if (isSmallint) {
            assertThatThrownBy(() -> messages.decodeBytes(Messages.bytes(KEY), update))
                    .hasMessageContaining("TOASTed");
            String small = event("c", "null", "{'Value':{'id':1,'v':{'array':[{'int':3}]}}}");
            // These bytes are all ASCII.
            messages.earlier =
                    new String(
                            Messages.encode(envelope, small.replace("1600000000000000", "1")),
                            US_ASCII);
        }
        assertThat(messages.decodeBytes(Messages.bytes(KEY), update)).startsWith("1");
    }

    @Test
    void mySqlSendsNoFiller() {
        String delete = event("d", row(0, "null"), "null").replace("'lsn':9", "'connector':'%s'");
        assertThat(messages.decode(KEY, delete.formatted("mysql"))).isEqualTo("0/1 deleted");
        assertRefused(delete.formatted("postgresql"), FULL);
        Header connector =
                new RecordHeader("__debezium.context.connectorName", Messages.bytes("mariadb"));
        assertThat(messages.decode(KEY, "{'id':1,'owner':0,'__deleted':'true'}", connector))
                .isEqualTo("0/1 deleted");
    }

    @Test
    void fillerIsKnownInAvroToo() {
        Schema envelope =
                Messages.avro(
                        "{'name':'before','type':['null',{'type':'record','name':'Value','fields':[{'name':'id','type':'int'},{'name':'owner','type':'int','default':7},{'name':'v','type':['null','string']}]}]},"
                                + "{'name':'after','type':['null','Value']},{'name':'source','type':{'type':'map','values':'long'}},{'name':'op','type':'string'}");
        messages.valueFormat = Formats.Value.AVRO;
        messages.valueSchemas = List.of(envelope);
        UnaryOperator<String> delete =
                old ->
                        messages.decodeBytes(
                                Messages.bytes(KEY),
                                Messages.encode(
                                        envelope, event("d", "{'Value':" + old + "}", "null")));
        assertThatThrownBy(() -> delete.apply(row(0, "null"))).hasMessageContaining(FULL);
        assertThatThrownBy(() -> delete.apply(row(7, "null"))).hasMessageContaining(FULL);
        assertThat(delete.apply(row(7, "{'string':'a'}"))).isEqualTo("7/1 deleted");
        assertThat(delete.apply(row(8, "null"))).isEqualTo("8/1 deleted");
    }

    @Test
    void anUpdateOfOurKeyDeletesTheOldRow() {
        // Under REPLICA IDENTITY USING INDEX (id, v), the 7 would be the column's default.
        assertRefused(event("u", row(7, "'a'"), row(8, "'b'")), "no earlier event");
        messages.earlier = event("c", "null", row(7, "'a'"));
        assertThat(messages.decode(KEY, event("u", row(7, "'a'"), row(8, "'a'"))))
                .isEqualTo("7/1 deleted; 8/1 v=a");
        assertThat(messages.decode(KEY, event("u", row(7, "'a'"), row(7, "'b'"))))
                .isEqualTo("7/1 v=b");
        assertRefused(event("u", "null", row(8, "'a'")), FULL);
        messages.immutableFields = Set.of("owner");
        assertThat(messages.decode(KEY, event("u", "null", row(8, "'a'")))).isEqualTo("8/1 v=a");
    }

    @Test
    void anOldRowThatShowsAChangeOverrulesTheUsersWord() {
        messages.earlier = event("c", "null", row(7, "'a'"));
        messages.immutableFields = Set.of("owner");
        assertThat(messages.decode(KEY, event("u", row(7, "'a'"), row(8, "'a'"))))
                .isEqualTo("7/1 deleted; 8/1 v=a");
        assertThat(messages.decode(KEY, event("u", row(0, "null"), row(8, "'a'"))))
                .isEqualTo("8/1 v=a");
    }

    @Test
    void aKeyOfOneValueIsOursOnlyIfItNamesTheRow() {
        messages.earlier = event("c", "null", row(7, "'a'"));
        messages.table("owner int PRIMARY KEY, id int, v text");
        assertThat(messages.decode("1", event("u", row(7, "'a'"), row(8, "'a'"))))
                .isEqualTo("7 deleted; 8 id=1 v=a");
        assertThat(messages.decode("1", event("u", row(7, "'a'"), row(1, "'a'"))))
                .isEqualTo("1 id=1 v=a; 7 deleted");
        for (String event :
                List.of(
                        event("u", "null", row(8, "'a'")),
                        event("d", row(0, "null"), "null"),
                        event("d", row("null", "null"), "null"))) {
            assertThatThrownBy(() -> messages.decode("1", event)).hasMessageContaining(FULL);
        }
        messages.table("id int PRIMARY KEY, owner int, v text");
        assertThat(messages.decode("1", event("u", "null", row(8, "'a'"))))
                .isEqualTo("1 owner=8 v=a");
        assertThat(messages.decode("1", event("d", row(0, "null"), "null"))).isEqualTo("1 deleted");
    }

    @Test
    void aFlattenedOldKeyMayBeInsideAStruct() {
        messages.mapping = "owner = value.g.x, id = value.id";
        messages.earlier = "{'id':1,'g':{'x':7}}";
        assertThat(messages.decode(KEY, "{'id':1,'g':{'x':8},'__op':'u','__before_g':{'x':7}}"))
                .isEqualTo("7/1 deleted; 8/1");
    }

    @Test
    void aRowWithANewKeyCannotDoWithoutItsLargeValue() {
        messages.earlier = event("c", "null", row(7, "'a'"));
        assertThat(messages.decode(KEY, event("u", row(7, WORD), row(7, WORD)))).isEqualTo("7/1");
        assertRefused(event("u", row(7, WORD), row(8, WORD)), "TOASTed");
        assertRefused(event("c", "null", row(8, WORD)), "TOASTed");
        messages.table("id int PRIMARY KEY, owner int, v text");
        assertThat(messages.decode(KEY, row(8, WORD))).isEqualTo("1 owner=8");
        assertRefused(row(8, WORD), "TOASTed", header("__debezium.oldkey"));
    }

    @Test
    void aChangeOfTheSourcesKeyNeedsItsOrderIfOurKeyLacksThatKey() {
        String create = event("c", "null", row(8, "'a'"));
        messages.partition = 1;
        assertThat(messages.decode(KEY, create, header("__debezium.oldkey"))).isEqualTo("8/1 v=a");
        messages.table("owner int PRIMARY KEY, id int, v text");
        assertRefused(create, "one partition", header("__debezium.oldkey"));
        assertRefused(
                event("d", row(8, "'a'"), "null"), "one partition", header("__debezium.newkey"));
    }

    @Test
    void flattenedEventsSayWhatTheyAreByTheirAddedFields() {
        String flat = "{'id':1,'owner':8,'v':'a',%s}";
        messages.earlier = row(8, "'a'");
        assertThat(messages.decode(KEY, flat.formatted("'__deleted':'true'")))
                .isEqualTo("8/1 deleted");
        assertThat(
                        messages.decode(
                                KEY, flat.formatted("'__op':'c','__lsn':5,'__before_owner':null")))
                .isEqualTo("8/1 v=a");
        messages.earlier = "{'id':1,'owner':7,'__op':'c'}";
        assertThat(messages.decode(KEY, flat.formatted("'__op':'u','__before_owner':7")))
                .isEqualTo("7/1 deleted; 8/1 v=a");
        assertRefused(flat.formatted("'__op':'u','__before_owner':null"), FULL);
        assertRefused(
                flat.formatted("'__deleted':'false'"), "add.fields=op,lsn,snapshot,before.owner");
        assertRefused("{'id':1,'owner':0,'v':null,'__deleted':'true'}", FULL);
        assertRefused(
                null,
                "delete.tombstone.handling.mode=rewrite",
                header("__debezium.context.taskId"));

        messages.table("id int PRIMARY KEY, deleted text, op text");
        assertThat(messages.decode(KEY, "{'id':1,'op':'x','__op':'u','__deleted':'false'}"))
                .isEqualTo("1 op=x");
        messages.mapping = "deleted = value.__deleted, * = *";
        assertThat(messages.decode(KEY, "{'id':1,'__deleted':'true'}")).isEqualTo("1 deleted=true");
    }

    @Test
    void theEnvelopeCanBeMapped() {
        messages.table("id int PRIMARY KEY, v text, was text, lsn int, op text");
        messages.mapping =
                "id = value.id, v = value.after.v, was = value.before.v, lsn = value.source.lsn, op = value.op";
        String update = event("u", row(7, "'a'"), row(7, "'b'"));
        assertThat(messages.decode(KEY, update)).isEqualTo("1 lsn=9 op=u v=b was=a");
        assertThat(messages.decode(KEY, event("c", "null", "{'id':1,'v':'b','op':'own'}")))
                .isEqualTo("1 lsn=9 op=own v=b was=null");
        messages.mapping = "id = value.id, v = value.v, __timestamp = value.source.ts_us";
        assertThat(messages.decode(KEY, update)).isEqualTo("1 v=b@1600000000000000");
        assertThat(messages.decode(KEY, event("d", "null", "null"))).isEqualTo("1 deleted");
    }

    @Test
    void aMappedFieldThatTheKeysSchemaLacksIsRefused() {
        messages.mapping = "v = key.idd, * = *";
        String key =
                "{'schema':{'type':'struct','fields':[{'field':'id','type':'int32'}]},'payload':"
                        + KEY
                        + "}";
        assertThatThrownBy(() -> messages.decode(key, event("c", "null", row(7, "null"))))
                .hasMessageContaining("key.idd, but the record has no field");
    }

    @ParameterizedTest
    @ValueSource(strings = {"ownr", "source.lsm", "before.ownr"})
    void aMappedFieldThatTheRecordLacksIsRefused(String field) {
        messages.table("id int PRIMARY KEY, v int");
        messages.mapping = "id = value.id, v = value." + field;
        String update = withSchema("", event("u", row(7, "'a'"), row(7, "'b'")));
        assertRefused(update, "--optional-fields " + field);
        assertRefused(
                "{'schema':{%s},'payload':%s}".formatted(ROW_SCHEMA.formatted(""), row(7, "null")),
                "has no field");
        messages.optionalFields = Set.of(field);
        assertThat(messages.decode(KEY, update)).isEqualTo("1");
    }
}

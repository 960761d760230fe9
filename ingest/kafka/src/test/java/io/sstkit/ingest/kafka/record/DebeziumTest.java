package io.sstkit.ingest.kafka.record;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.sstkit.core.error.InvalidRequestException;
import io.sstkit.core.error.MalformedValueException;
import io.sstkit.ingest.mapping.Nulls;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.Function;
import org.apache.avro.Schema;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class DebeziumTest {
    private static final String KEY = "{'k':1,'c':2}";

    private final Messages messages = new Messages();

    @BeforeEach
    void chooseDebezium() {
        messages.valueFormat = Formats.Value.DEBEZIUM;
    }

    private static String event(String op, String before, String after) {
        return "{'before':"
                + before
                + ",'after':"
                + after
                + ",'source':{'ts_ms':5},'op':'"
                + op
                + "','ts_ms':6}";
    }

    private void assertRefused(String key, String value, String reason) {
        assertThatThrownBy(() -> messages.decode(key, value))
                .isInstanceOf(MalformedValueException.class)
                .hasMessageContaining(reason);
    }

    @ParameterizedTest
    @ValueSource(strings = {"c", "u", "r"})
    void aWriteTakesTheRowAfter(String op) {
        String before = "{'k':1,'c':2,'v':'old'}";
        assertThat(messages.decode(KEY, event(op, before, "{'k':1,'c':2,'v':'\\u00e9'}")))
                .isEqualTo("1/2 v=é");
        assertThat(messages.decode(KEY, event(op, before, "{'k':1,'c':2,'v':null}")))
                .isEqualTo("1/2 v=null");
    }

    @Test
    void aConnectorsOwnPlaceholderTakesThePlaceOfTheDefault() {
        messages.unavailableValue = "not-sent";
        messages.table("k int PRIMARY KEY, v text, b blob, l list<text>, w text");
        String after =
                "{'k':1,'v':'not-sent','b':'bm90LXNlbnQ=','l':['not-sent'],'w':'%s'}"
                        .formatted(SourceFacts.UNAVAILABLE_VALUE);
        assertThat(messages.decode(null, event("u", "null", after)))
                .isEqualTo("1 w=" + SourceFacts.UNAVAILABLE_VALUE);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '"',
            value = {
                "frozen<list<text>>     | ['unavailable','oslo']",
                "frozen<set<text>>      | ['unavailable','west oslo']",
                "frozen<map<text,text>> | {'unavailable':'oslo'}",
                "tuple<text,text>       | ['unavailable','oslo']"
            })
    void aValueThatOnlyBeginsWithThePlaceholderIsData(String type, String json) {
        messages.unavailableValue = "unavailable";
        messages.table("k int PRIMARY KEY, v " + type);
        assertThat(messages.decode(null, event("u", "null", "{'k':1,'v':" + json + "}")))
                .contains("unavailable", "oslo");
    }

    @Test
    void aPlaceholderIsRefusedForAnotherFormat() {
        messages.valueFormat = Formats.Value.CSV;
        messages.unavailableValue = "not-sent";
        assertThatThrownBy(() -> messages.decode(KEY, KEY))
                .isInstanceOf(InvalidRequestException.class)
                .hasMessageContaining("needs values in JSON or Avro");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "NULL", "99999999", "hex:5f5f5f5f", "not \"sent\""})
    void aPlaceholderThatDataCouldResembleIsRefused(String word) {
        messages.unavailableValue = word;
        assertThatThrownBy(() -> messages.decode(KEY, event("u", "null", KEY)))
                .isInstanceOf(InvalidRequestException.class)
                .hasMessageContaining("--unavailable-value must be 8 to 100");
    }

    @ParameterizedTest
    @ValueSource(strings = {"BY_FORMAT", "DELETE"})
    void anUnavailableValueLeavesItsColumn(Nulls nulls) {
        messages.nulls = nulls;
        messages.table("k int PRIMARY KEY, v text, b blob, l list<text>");
        String base64 =
                Base64.getEncoder().encodeToString(SourceFacts.UNAVAILABLE_VALUE.getBytes(UTF_8));
        String after =
                "{'k':1,'v':'%1$s','b':'%2$s','l':['%1$s']}"
                        .formatted(SourceFacts.UNAVAILABLE_VALUE, base64);
        assertThat(messages.decode(null, event("u", "null", after))).isEqualTo("1");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "list<int>",
                "list<bigint>",
                "set<int>",
                "frozen<set<varint>>",
                "list<double>",
                "list<decimal>",
                "list<uuid>",
                "set<uuid>",
                "frozen<list<text>>"
            })
    void anUnavailableArrayOfIntegersOrUuidsLeavesItsColumn(String type) {
        messages.table("k int PRIMARY KEY, v " + type);
        byte[] word = SourceFacts.UNAVAILABLE_VALUE.getBytes(UTF_8);
        boolean ofUuids = type.contains("uuid") || type.contains("text");
        String unavailable =
                ofUuids ? "['" + UUID.nameUUIDFromBytes(word) + "']" : Arrays.toString(word);
        String real = ofUuids ? "['" + new UUID(1, 2) + "']" : "[95, 95]";
        assertThat(messages.decode(null, event("u", "null", "{'k':1,'v':" + unavailable + "}")))
                .isEqualTo("1");
        assertThat(messages.decode(null, event("u", "null", "{'k':1,'v':" + real + "}")))
                .startsWith("1 v=");
    }

    @Test
    void anUnavailableArrayInAvroLeavesItsColumn() {
        Schema envelope =
                Messages.avro(
                        "{'name':'op','type':'string'},{'name':'after','type':{'type':'record','name':'Value','fields':[{'name':'k','type':'int'},{'name':'v','type':{'type':'array','items':'long'}}]}}");
        messages.table("k int PRIMARY KEY, v set<bigint>");
        messages.valueSchemas = List.of(envelope);
        String event =
                "{'op':'u','after':{'k':1,'v':"
                        + Arrays.toString(SourceFacts.UNAVAILABLE_VALUE.getBytes(UTF_8))
                        + "}}";
        assertThat(messages.decodeBytes(null, Messages.encode(envelope, event))).isEqualTo("1");
    }

    @Test
    void aDeleteNeverTakesMoreThanARow() {
        assertThat(messages.decode(KEY, event("d", "null", "null"))).isEqualTo("1/2 deleted");
        messages.earlier = event("c", "null", KEY);
        assertThat(messages.decode("{'k':1}", event("d", "{'k':1,'c':2,'v':'a'}", "null")))
                .isEqualTo("1/2 deleted");
        assertRefused("{'k':1}", event("d", "{'k':1,'c':null}", "null"), "whole primary key");
        assertThat(messages.decode("{'k':1}", null)).isEqualTo("nothing");
        assertThat(messages.decode("{'schema':{},'payload':" + KEY + "}", null))
                .isEqualTo("1/2 deleted");
    }

    @ParameterizedTest
    @ValueSource(strings = {"null", "{'k':1,'c':2,'at':null}", "{'k':1,'c':2,'at':0}"})
    void aDeleteWithoutItsMappedTimeIsRefused(String before) {
        messages.mapping = "__timestamp = value.at";
        assertRefused(KEY, event("d", before, "null"), "REPLICA IDENTITY FULL");
    }

    @Test
    void whatIsNoChangeOfARowIsRefused() {
        assertRefused(null, event("t", "null", "null"), "truncated");
        assertRefused(null, event("m", "null", "null"), "found 'm'");
        assertRefused(null, event("c", "null", "null"), "no row");
        assertRefused(null, KEY, "flattened");
        assertRefused(null, "{'op':", "invalid JSON");
        assertRefused(null, "", "change event");
    }

    @Test
    void theConvertersSchemaGivesUnitsAndScales() {
        messages.table("k date PRIMARY KEY, at timestamp, d decimal, n bigint, t time");
        String fields =
                """
                {'field':'k','name':'io.debezium.time.Date'},
                {'field':'at','name':'io.debezium.time.MicroTimestamp'},
                {'field':'n','name':'io.debezium.time.MicroTimestamp'},
                {'field':'t','name':'io.debezium.time.MicroTime'},
                {'field':'d','name':'org.apache.kafka.connect.data.Decimal','parameters':{'scale':'2'}}
                """;
        String value =
                "{'schema':{'fields':[{'field':'after','fields':["
                        + fields
                        + "]}]},'payload':"
                        + event(
                                "c",
                                "null",
                                "{'k':19675,'at':1700000001500000,'n':7,'t':60000000,'d':'BNI='}")
                        + "}";
        assertThat(messages.decode(null, value))
                .matches("2023-11-14 at=2023-11-14.22:13:21.500Z d=12.34 n=7 t=00:01:00.0+");
        String bare = event("c", "null", "{'k':19675,'at':1700000001500}");
        assertRefused(null, bare, "--field-type");
        assertRefused(
                null, event("c", "null", "{'k':19675,'at':1700000001500000}"), "--field-type");
        messages.fieldTypes = Map.of("at", "timestamp(ms)");
        assertThat(messages.decode(null, bare)).matches("2023-11-14 at=2023-11-14.22:13:21.500Z");
    }

    @Test
    void eventsInAvro() {
        String row =
                "{'type':'record','name':'Value','fields':[{'name':'k','type':{'type':'int','connect.name':'io.debezium.time.Date'}},{'name':'v','type':'string'}]}";
        Schema envelope =
                Messages.avro(
                        "{'name':'before','type':['null',"
                                + row
                                + "]},{'name':'after','type':['null','Value']},{'name':'source','type':{'type':'map','values':'long'}},{'name':'op','type':'string'},{'name':'ts_ms','type':'long'}");
        messages.table("k date PRIMARY KEY, v text");
        messages.valueSchemas = List.of(envelope);
        String old = "{'Value':{'k':19675,'v':'old'}}";
        Function<String, String> decode =
                event -> messages.decodeBytes(null, Messages.encode(envelope, event));
        assertThat(decode.apply(event("u", old, old.replace("old", "new"))))
                .isEqualTo("2023-11-14 v=new");
        assertThat(decode.apply(event("u", old, old.replace("old", SourceFacts.UNAVAILABLE_VALUE))))
                .isEqualTo("2023-11-14");
        assertThat(decode.apply(event("d", old, "null"))).isEqualTo("2023-11-14 deleted");
        assertThatThrownBy(() -> decode.apply(event("t", "null", "null")))
                .hasMessageContaining("truncated");
    }
}

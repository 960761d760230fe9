package io.sstkit.ingest.kafka.record;

import io.sstkit.core.cqltype.TextOptions;
import io.sstkit.core.error.InvalidRequestException;
import io.sstkit.ingest.csv.Dialect;
import io.sstkit.ingest.mapping.Nulls;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import org.apache.avro.Schema;

/**
 * How records are encoded, and what they mean.
 *
 * @param keySchemas Avro schemas that keys may have been written with
 * @param readerSchema what gives Avro values the aliases and defaults of a later version
 * @param columnOrder the columns of a CSV value whose fields the mapping does not number
 * @param ttl in seconds, for records that give none; if empty, the table's default
 */
public record Formats(
        Key key,
        Value value,
        List<Schema> keySchemas,
        List<Schema> valueSchemas,
        Optional<Schema> readerSchema,
        Dialect dialect,
        List<String> columnOrder,
        TextOptions text,
        Nulls nulls,
        OptionalLong ttl,
        SourceFacts source,
        ProtobufTypes protobuf) {

    public Formats {
        if (!value.mayBeDebezium()
                && !source.unavailableValue().equals(SourceFacts.UNAVAILABLE_VALUE)) {
            throw new InvalidRequestException("--unavailable-value needs values in JSON or Avro.");
        }
    }

    /** The formats of keys. INT and LONG are binary, as Kafka's own serializers write them. */
    public enum Key {
        AUTO,
        AVRO,
        PROTOBUF,
        JSON,
        CSV,
        STRING,
        INT,
        LONG
    }

    /** The formats of values. */
    public enum Value {
        AVRO,
        PROTOBUF,
        JSON,
        CSV,
        DEBEZIUM,
        FLATTENED,
        STRING;

        boolean mayBeDebezium() {
            return this == AVRO || this == JSON || this == DEBEZIUM || this == FLATTENED;
        }
    }
}

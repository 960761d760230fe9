package io.sstkit.format.damage;

import io.sstkit.core.cqltype.CqlType;
import io.sstkit.core.cqltype.Spelling;
import io.sstkit.core.error.MalformedValueException;
import io.sstkit.core.token.PartitionKey;
import io.sstkit.core.token.Partitioner;
import io.sstkit.format.sstable.SSTable;

/** Spells the keys and tokens of one SSTable for reports. */
public record KeyNames(CqlType keyType, Partitioner partitioner) {
    public static KeyNames of(SSTable sstable) {
        return new KeyNames(
                sstable.statistics().header().keyType(), sstable.statistics().partitioner());
    }

    /** As sstabledump spells it, or in hexadecimal if the bytes are no key of this type. */
    public String key(PartitionKey key) {
        try {
            keyType.validate(key.bytes(), 0, key.length());
            return keyType.format(Spelling.DUMP, key.bytes(), 0, key.length());
        } catch (MalformedValueException e) {
            return key.toString();
        }
    }

    String token(PartitionKey key) {
        return partitioner.formatToken(Spelling.DUMP, key);
    }
}

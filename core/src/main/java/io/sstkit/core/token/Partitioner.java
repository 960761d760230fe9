package io.sstkit.core.token;

import io.sstkit.core.bytes.Bytes;
import io.sstkit.core.cqltype.CqlType;
import io.sstkit.core.cqltype.Spelling;
import io.sstkit.core.cqltype.Types;
import io.sstkit.core.error.InvalidRequestException;
import io.sstkit.core.error.MalformedValueException;
import java.math.BigInteger;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;

/**
 * Orders partition keys: by Cassandra's token, then by the key as unsigned bytes.
 *
 * <p>The <em>exact token</em> is what CQL's {@code token()} returns. The 64-bit <em>token</em> is a
 * prefix of it: a lower token means an earlier key, and equal tokens need {@link #breakTie}.
 */
public enum Partitioner {
    MURMUR3("Murmur3Partitioner") {
        @Override
        public long token(byte[] key, int offset, int length) {
            if (length == 0) {
                return Long.MIN_VALUE;
            }
            long hash = Murmur3.firstOf(key, offset, length);
            return hash == Long.MIN_VALUE ? Long.MAX_VALUE : hash;
        }

        @Override
        public CqlType exactTokenType() {
            return Types.BIGINT;
        }

        @Override
        public byte[] exactToken(byte[] key, int offset, int length) {
            byte[] exact = new byte[Long.BYTES];
            Bytes.putLong(exact, 0, token(key, offset, length));
            return exact;
        }

        @Override
        public long tokenOf(byte[] exactToken) {
            return Bytes.getLong(exactToken, 0);
        }
    },

    RANDOM("RandomPartitioner") {
        @Override
        public long token(byte[] key, int offset, int length) {
            return tokenOf(exactToken(key, offset, length));
        }

        @Override
        public CqlType exactTokenType() {
            return Types.VARINT;
        }

        @Override
        public byte[] exactToken(byte[] key, int offset, int length) {
            try {
                MessageDigest md5 = MessageDigest.getInstance("MD5");
                md5.update(key, offset, length);
                return new BigInteger(md5.digest()).abs().toByteArray();
            } catch (NoSuchAlgorithmException e) {
                throw new IllegalStateException("every Java runtime has MD5", e);
            }
        }

        /** Spreads exact tokens, 0 to 2^127, over the whole range of a long. */
        @Override
        public long tokenOf(byte[] exactToken) {
            BigInteger exact = new BigInteger(exactToken).max(BigInteger.ZERO);
            return exact.bitLength() > 127
                    ? Long.MAX_VALUE
                    : exact.shiftRight(63).longValue() ^ Long.MIN_VALUE;
        }

        @Override
        public int breakTie(
                byte[] a, int aOffset, int aLength, byte[] b, int bOffset, int bLength) {
            int byKey = super.breakTie(a, aOffset, aLength, b, bOffset, bLength);
            if (byKey == 0) {
                return 0;
            }
            int byToken =
                    new BigInteger(exactToken(a, aOffset, aLength))
                            .compareTo(new BigInteger(exactToken(b, bOffset, bLength)));
            return byToken != 0 ? byToken : byKey;
        }
    },

    BYTE_ORDERED("ByteOrderedPartitioner") {
        @Override
        public long token(byte[] key, int offset, int length) {
            return Bytes.sortPrefix(key, offset, length);
        }

        @Override
        public CqlType exactTokenType() {
            return Types.BLOB;
        }

        @Override
        public byte[] exactToken(byte[] key, int offset, int length) {
            return Bytes.copy(key, offset, length);
        }

        @Override
        public long tokenOf(byte[] exactToken) {
            return token(exactToken, 0, exactToken.length);
        }
    };

    private static final String PACKAGE = "org.apache.cassandra.dht.";

    private final String simpleName;

    Partitioner(String simpleName) {
        this.simpleName = simpleName;
    }

    /** Finds a partitioner by its class name, with or without the package. */
    public static Partitioner named(String name) {
        for (Partitioner partitioner : values()) {
            if (name.equals(partitioner.className()) || name.equals(partitioner.simpleName)) {
                return partitioner;
            }
        }
        throw new MalformedValueException(
                "expected the Murmur3, Random or ByteOrdered partitioner, found " + name);
    }

    public String className() {
        return PACKAGE + simpleName;
    }

    public String simpleName() {
        return simpleName;
    }

    public abstract long token(byte[] key, int offset, int length);

    public abstract CqlType exactTokenType();

    /** The key's token as Cassandra has it, serialized as {@link #exactTokenType()}. */
    public abstract byte[] exactToken(byte[] key, int offset, int length);

    /** As CQL's {@code token()} and {@code nodetool repair} have it. */
    public String formatToken(Spelling spelling, PartitionKey key) {
        byte[] exact = exactToken(key.bytes(), 0, key.length());
        return exactTokenType().format(spelling, exact, 0, exact.length);
    }

    /** The 64-bit token of all keys that have this exact token. */
    public abstract long tokenOf(byte[] exactToken);

    /** Orders two keys whose 64-bit tokens are equal. */
    public int breakTie(byte[] a, int aOffset, int aLength, byte[] b, int bOffset, int bLength) {
        return Bytes.compare(a, aOffset, aLength, b, bOffset, bLength);
    }

    public int compare(PartitionKey a, PartitionKey b) {
        return a.token() != b.token()
                ? Long.compare(a.token(), b.token())
                : breakTie(a.bytes(), 0, a.length(), b.bytes(), 0, b.length());
    }

    /** A new key holding a copy of these bytes. */
    public PartitionKey key(byte[] bytes) {
        PartitionKey key = new PartitionKey();
        key.set(token(bytes, 0, bytes.length), bytes, 0, bytes.length);
        return key;
    }

    /** Under other partitioners, our tokens are not those that the user sees. */
    public void requireMurmur3(String what) {
        if (this != MURMUR3) {
            throw new InvalidRequestException(
                    what
                            + " needs Murmur3Partitioner, but these SSTables use "
                            + simpleName()
                            + ".");
        }
    }
}

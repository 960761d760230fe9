package io.sstkit.core.token;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigInteger;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class PartitionerTest {
    @ParameterizedTest
    @CsvSource({
        "00000001, -4069959284402364209",
        "000000c8, 1543354510515183773",
        "ffffffff, 7297452126230313552",
        "c3a9, 5461403030378599040",
        "5ac3bc72696368, -5540362457254946660"
    })
    void murmur3SignExtendsTheTailAsCassandraDoes(String key, long token) {
        assertThat(Partitioner.MURMUR3.key(HexFormat.of().parseHex(key)).token()).isEqualTo(token);
    }

    @Test
    void aKeyHasTheSameTokenWhateverFollowsItInItsArray() {
        Random random = new Random(1);
        byte[] bytes = new byte[64];
        for (int i = 0; i < 10_000; i++) {
            random.nextBytes(bytes);
            int length = 1 + random.nextInt(40);
            assertThat(Partitioner.MURMUR3.token(bytes, 0, length))
                    .isEqualTo(Partitioner.MURMUR3.token(Arrays.copyOf(bytes, length), 0, length));
        }
    }

    @Test
    void aRandomTokenIsTheMagnitudeOfTheKeysMd5() {
        byte[] exact = Partitioner.RANDOM.exactToken("a".getBytes(UTF_8), 0, 1);

        assertThat(new BigInteger(exact))
                .isEqualTo(new BigInteger("0cc175b9c0f1b6a831c399e269772661", 16));
    }

    @ParameterizedTest
    @EnumSource(Partitioner.class)
    void keysSortByTheirExactTokens(Partitioner partitioner) {
        Random random = new Random(1);
        for (int i = 0; i < 2000; i++) {
            byte[] a = key(random);
            byte[] b = key(random);
            byte[] x = partitioner.exactToken(a, 0, a.length);
            byte[] y = partitioner.exactToken(b, 0, b.length);

            assertThat(Integer.signum(partitioner.compare(partitioner.key(a), partitioner.key(b))))
                    .isEqualTo(
                            Integer.signum(
                                    partitioner
                                            .exactTokenType()
                                            .compare(x, 0, x.length, y, 0, y.length)));
        }
    }

    @Test
    void splitRangesCoverEveryTokenOnce() {
        assertThat(TokenRange.ALL.split(2))
                .containsExactly(
                        new TokenRange(Long.MIN_VALUE, -1), new TokenRange(0, Long.MAX_VALUE));
        assertThat(new TokenRange(4, 5).split(9))
                .isEqualTo(List.of(new TokenRange(4, 4), new TokenRange(5, 5)));
    }

    private static byte[] key(Random random) {
        byte[] key = new byte[1 + random.nextInt(12)];
        key[random.nextInt(key.length)] = (byte) random.nextInt(256);
        return key;
    }
}

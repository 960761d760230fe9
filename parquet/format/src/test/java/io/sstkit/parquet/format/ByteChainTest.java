package io.sstkit.parquet.format;

import static org.assertj.core.api.Assertions.assertThat;

import io.sstkit.core.bytes.ByteWriter;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.Test;

class ByteChainTest {
    @Test
    void joinedChainsKeepTheirBytesAndReuseTheirBlocks() {
        Random random = new Random(1);
        byte[] source = new byte[1 << 20];
        random.nextBytes(source);
        ByteChain column = new ByteChain();
        Set<ByteWriter> blocks = Collections.newSetFromMap(new IdentityHashMap<>());
        for (int round = 0; round < 100; round++) {
            ByteChain group = column.siblingToDrain();
            ByteWriter expected = new ByteWriter();
            for (int chunk = 0; chunk < 3; chunk++) {
                int length = (1 << random.nextInt(21)) - random.nextInt(2);
                column.write(source, 0, length);
                column.write(chunk);
                column.moveTo(group);
                expected.write(source, 0, length);
                expected.writeByte(chunk);
            }
            assertThat(group.size()).isEqualTo(expected.size());

            ByteWriter found = new ByteWriter();
            group.drainTo(
                    block -> {
                        blocks.add(block);
                        found.write(block);
                    });
            assertThat(found.toByteArray()).isEqualTo(expected.toByteArray());
        }
        assertThat(blocks).hasSizeLessThan(20);
    }
}

package io.sstkit.expression.function;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.sstkit.core.cqltype.Types;
import io.sstkit.expression.value.ValueSlot;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class MasksTest {
    private static final List<String> CHARACTERS = List.of("a", "b", " ", "é", "€", "😀");

    @Test
    void coveringBytesGivesWhatCoveringCharsDoes() {
        Random random = new Random(18);
        for (int round = 0; round < 20_000; round++) {
            StringBuilder text = new StringBuilder();
            random.ints(random.nextInt(24), 0, CHARACTERS.size())
                    .forEach(i -> text.append(CHARACTERS.get(i)));
            int from = random.nextInt(20) - 2;
            int last = random.nextInt(20) - 2;
            boolean inner = random.nextBoolean();
            byte[] masked = mask(inner ? "mask_inner" : "mask_outer", text.toString(), from, last);

            for (int i = 0; i < text.length(); i++) {
                if ((i >= from && i < text.length() - last) == inner) {
                    text.setCharAt(i, '*');
                }
            }
            assertThat(masked).isEqualTo(text.toString().getBytes(UTF_8));
        }
    }

    private static byte[] mask(String name, String text, int from, int last) {
        ValueSlot[] in = ValueSlot.array(3);
        byte[] bytes = ("é" + text + "é").getBytes(UTF_8);
        in[0].set(bytes, 2, bytes.length - 4);
        in[1].begin().writeInt(from);
        in[1].end();
        in[2].begin().writeInt(last);
        in[2].end();
        Overload.Scalar function = (Overload.Scalar) Masks.named(name, Types.TEXT).get(0);
        return function.body().apply(in, new ValueSlot()).toByteArray();
    }
}

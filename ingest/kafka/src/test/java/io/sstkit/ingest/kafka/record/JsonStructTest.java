package io.sstkit.ingest.kafka.record;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.sstkit.core.error.MalformedValueException;
import java.io.IOException;
import java.util.Random;
import org.junit.jupiter.api.Test;

class JsonStructTest {
    /** All that ends a value, their neighbours in ASCII, and bytes that differ in the top bit. */
    private static final String LETTERS = "\"\\{}[],:|z~Z^!#\u06a2\u0762\u071d";

    private static final JsonNodeFactory NODES = JsonNodeFactory.instance;

    private final Random random = new Random(1);

    @Test
    void membersAreFoundWhateverTheirStringsHold() throws IOException {
        ObjectMapper jackson = new ObjectMapper();
        for (int round = 0; round < 2_000; round++) {
            ObjectNode expected = object(3);
            byte[] text = jackson.writeValueAsBytes(expected);
            JsonStruct struct = new JsonStruct().set(new Message(), text, 0, text.length, null);

            ObjectNode found = NODES.objectNode();
            for (int i = 0; i < struct.size(); i++) {
                found.set(struct.name(i), struct.member(i, null).toTree());
            }
            assertThat(found).isEqualTo(expected);

            struct.set(new Message(), text, 0, 1 + random.nextInt(text.length - 1), null);
            assertThatThrownBy(struct::size).isInstanceOf(MalformedValueException.class);
        }
    }

    private ObjectNode object(int depth) {
        ObjectNode object = NODES.objectNode();
        for (int left = random.nextInt(5); left > 0; left--) {
            object.set(text(), value(depth - 1));
        }
        return object;
    }

    private JsonNode value(int depth) {
        return switch (random.nextInt(depth == 0 ? 2 : 4)) {
            case 0 -> NODES.textNode(text());
            case 1 -> NODES.booleanNode(random.nextBoolean());
            case 2 -> object(depth);
            default -> {
                ArrayNode array = NODES.arrayNode();
                object(depth).forEach(array::add);
                yield array;
            }
        };
    }

    private String text() {
        StringBuilder text = new StringBuilder();
        for (int left = random.nextInt(20); left > 0; left--) {
            text.append(
                    random.nextInt(5) > 0 ? 'a' : LETTERS.charAt(random.nextInt(LETTERS.length())));
        }
        return text.toString();
    }
}

package io.sstkit.conformance.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.sstkit.tools.Sstkit;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LostSummaryTest {
    @Test
    void publishedRecordsNeverPassForAFailure(@TempDir Path home) throws IOException {
        OutputStream closed = OutputStream.nullOutputStream();
        closed.close();
        ByteArrayOutputStream err = new ByteArrayOutputStream();
        try (Rig rig = new Rig(home)) {
            rig.topic.create(1, Map.of());
            rig.send(0, "1", "{'k':1,'v':'a'}");
            String[] command =
                    Stream.of(rig.command("out", "--until-caught-up"))
                            .map(String::valueOf)
                            .toArray(String[]::new);

            assertThat(Sstkit.run(command, InputStream.nullInputStream(), closed, err)).isZero();
            assertThat(err.toString(UTF_8)).contains("its summary is lost");
            assertThat(rig.rows("v", "out")).containsExactly("{'v': 'a'}");
        }
    }
}

package io.sstkit.conformance.benchmark;

import io.sstkit.conformance.benchmark.Scenario.Baseline;
import io.sstkit.conformance.benchmark.Scenario.Side;
import io.sstkit.conformance.support.Folders;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Loading and dumping with each codec and in each SSTable version, on a fifth of the rows. */
final class EncodingScenarios {
    private static final Workload WORKLOAD = Workload.CHAT.withRows(Workload.CHAT.rows() / 5);
    private static final Codec LZ4 = new Codec("lz4", "{'class': 'LZ4Compressor'}");
    private static final List<Codec> CODECS =
            List.of(
                    LZ4,
                    new Codec("zstd", "{'class': 'ZstdCompressor'}"),
                    new Codec("snappy", "{'class': 'SnappyCompressor'}"),
                    new Codec("deflate", "{'class': 'DeflateCompressor'}"),
                    new Codec("none", "{'enabled': false}"));
    private static final List<String> VERSIONS = List.of("me", "nb", "oa", "da");

    /** A codec by its name for sstkit, and as a table's option. */
    private record Codec(String name, String option) {
        Workload table() {
            return WORKLOAD.withDefinition(WORKLOAD.definition() + " WITH compression = " + option);
        }
    }

    private record Encoding(Codec codec, String version) {
        Side load() {
            return LoadScenarios.load(codec.table(), "--sstable-version", version);
        }

        /** The stock writer of Cassandra 5.0 cannot write me or nb, so oa stands in for them. */
        Baseline stockWriter() {
            if (version.equals("oa") || version.equals("da")) {
                return LoadScenarios.stockWriter(codec.table(), version);
            }
            Baseline nearest = LoadScenarios.stockWriter(codec.table());
            return new Baseline(nearest.title() + ", writing oa", nearest.side());
        }
    }

    /** The one SSTable that both sides dump: Cassandra's, converted. */
    private record Converted(Encoding encoding) implements Input {
        @Override
        public Path in(Bench bench) {
            Path out =
                    bench.cached(
                            WORKLOAD,
                            encoding.version() + "-" + encoding.codec().name(),
                            folder ->
                                    bench.sstkit(
                                            "convert",
                                            Inputs.compacted(bench, WORKLOAD),
                                            "--out",
                                            folder,
                                            "--sstable-version",
                                            encoding.version(),
                                            "--compression",
                                            encoding.codec().name()));
            return Folders.dataFiles(out).get(0);
        }
    }

    private EncodingScenarios() {}

    static List<Scenario> all() {
        List<Scenario> all = new ArrayList<>();
        CODECS.forEach(
                codec -> all.add(load("codec-load/" + codec.name(), new Encoding(codec, "oa"))));
        CODECS.forEach(
                codec -> all.add(dump("codec-dump/" + codec.name(), new Encoding(codec, "oa"))));
        VERSIONS.forEach(
                version -> all.add(load("version-load/" + version, new Encoding(LZ4, version))));
        VERSIONS.forEach(
                version -> all.add(dump("version-dump/" + version, new Encoding(LZ4, version))));
        return all;
    }

    private static Scenario load(String name, Encoding encoding) {
        return new Scenario(name, encoding.load(), encoding.stockWriter());
    }

    private static Scenario dump(String name, Encoding encoding) {
        return ReadScenarios.dump(name, new Converted(encoding));
    }
}

/** Applies Kafka topics to SSTables. */
@SuppressWarnings({"module", "requires-automatic"})
module io.sstkit.ingest.kafka {
    requires transitive io.sstkit.compactor;
    requires transitive io.sstkit.ingest.records;
    requires com.fasterxml.jackson.core;
    requires com.fasterxml.jackson.databind;
    requires java.management;
    requires java.net.http;
    requires jdk.httpserver;
    requires kafka.clients;
    requires micrometer.core;
    requires micrometer.registry.prometheus;
    requires org.apache.avro;

    exports io.sstkit.ingest.kafka;
    exports io.sstkit.ingest.kafka.daemon to
            io.sstkit.tools;
    exports io.sstkit.ingest.kafka.record to
            io.sstkit.tools;
}

package io.sstkit.format.row;

import io.sstkit.core.schema.TableSchema;
import io.sstkit.format.version.Version;
import java.util.Arrays;

/** A serialization header tied to the schema whose columns its cells refer to. Thread-safe. */
public final class RowLayout {
    final Version version;
    final TimeCodec times;
    final ClusteringCodec clusterings;
    final ColumnLayout statics;
    final ColumnLayout regulars;

    /** The very same object in all layouts that give a row's place and cells the same bytes. */
    final Object encoding;

    /** The schema must have every column of the header, if only as a hidden one. */
    public RowLayout(TableSchema schema, SerializationHeader header, Version version) {
        this.version = version;
        this.times = new TimeCodec(header, version);
        this.clusterings = new ClusteringCodec(header.clusteringTypes());
        this.statics = new ColumnLayout(schema, header.statics(), true);
        this.regulars = new ColumnLayout(schema, header.regulars(), false);
        this.encoding = (Arrays.toString(clusterings.fixedLengths) + regulars.encoding).intern();
    }

    public ClusteringCodec clusterings() {
        return clusterings;
    }

    /** If so, every partition has a static row, though perhaps an empty one. */
    boolean hasStatics() {
        return statics.columns.length > 0;
    }

    int maxColumns() {
        return Math.max(statics.columns.length, regulars.columns.length);
    }
}

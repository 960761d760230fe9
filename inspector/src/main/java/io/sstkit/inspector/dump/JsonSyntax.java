package io.sstkit.inspector.dump;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.sstkit.core.bytes.ByteWriter;
import io.sstkit.core.display.Printable;
import io.sstkit.core.schema.Column;
import io.sstkit.core.schema.TableSchema;
import io.sstkit.core.text.Quotes;
import java.util.List;

/**
 * The fixed text between the values of a JSON dump, as bytes. Each piece is given as sstabledump
 * indents it, with {@code '} for a quote; JSON lines take it without its white space. Thread-safe.
 */
final class JsonSyntax {
    private static final String DELETION = "'deletion_info' : { 'marked_deleted' : ";
    private static final String CELL_DELETION = ", 'deletion_info' : { 'local_delete_time' : ";

    final byte[] partition;
    final byte[] sstable;
    final byte[] key;
    final byte[] partitionPosition;
    final byte[] partitionDeletion;
    final byte[] rows;
    final byte[] endOfRows;
    final byte[] endOfNoRows;

    final byte[] firstRow;
    final byte[] laterRow;
    final byte[] laterRowAtPosition;
    final byte[] staticRow;
    final byte[] rowPosition;
    final byte[] rowClustering;
    final byte[] liveness;
    final byte[] livenessAfterClustering;
    final byte[] rowDeletion;
    final byte[] cells;
    final byte[] cellsAfterLiveness;
    final byte[] endOfCells;
    final byte[] endOfNoCells;

    final byte[] bound;
    final byte[] boundary;
    final byte[] start;
    final byte[] end;
    final byte[] boundClustering;
    final byte[] boundDeletion;
    final byte[] endOfBound;
    final byte[] endOfMarker;

    final byte[] valueAfterPath;
    final byte[] timestamp;
    final byte[] ttl;
    final byte[] expiresAt;
    final byte[] expired;
    final byte[] notExpired;

    final byte[] deletionAfterPath;
    final byte[] localDeleteTime;

    final byte[] comma;
    final byte[] endOfArray;
    final byte[] endOfObject;

    private final boolean indented;
    private final CellSyntax[] staticCells;
    private final CellSyntax[] regularCells;

    /**
     * How one column's cells start, each up to the first thing that varies. Any cell but a row's
     * first also ends the cell before it.
     */
    final class CellSyntax {
        private final byte[][] starts = new byte[2 * CellStart.values().length][];

        private CellSyntax(Column column) {
            ByteWriter name = new ByteWriter();
            byte[] utf8 = column.cqlName().getBytes(UTF_8);
            Quotes.writeJsonString(utf8, 0, utf8.length, name);
            Printable.escapeInJson(name, 0);
            for (int i = 0; i < starts.length; i++) {
                ByteWriter start = new ByteWriter();
                start.write(piece((i % 2 == 0 ? "" : " },") + "\n          { 'name' : "));
                start.write(name);
                start.write(piece(CellStart.values()[i / 2].text));
                starts[i] = start.toByteArray();
            }
        }

        byte[] start(CellStart kind, boolean isFirst) {
            return starts[2 * kind.ordinal() + (isFirst ? 0 : 1)];
        }
    }

    /** What follows a cell's name. */
    enum CellStart {
        VALUE(", 'value' : "),
        PATH(", 'path' : [ "),
        TOMBSTONE(CELL_DELETION),
        COLUMN_DELETION(", " + DELETION);

        private final String text;

        CellStart(String text) {
            this.text = text;
        }
    }

    /** Pieces that always follow each other are joined, since each one costs a copy. */
    JsonSyntax(TableSchema schema, boolean indented) {
        this.indented = indented;

        partition = piece((indented ? "," : "") + "\n  {\n    'table kind' : 'REGULAR',");
        sstable = piece("\n    'sstable' : ");
        key = piece("\n    'partition' : {\n      'key' : [ ");
        partitionPosition = piece(",\n      'position' : ");
        partitionDeletion = piece(",\n      " + DELETION);
        rows = piece("\n    },\n    'rows' : [");
        endOfRows = indented ? piece("\n    ]\n  }") : "]}\n".getBytes(UTF_8);
        endOfNoRows = indented ? piece(" ]\n  }") : endOfRows;

        String position = ",\n        'position' : ";
        String row = "\n      {\n        'type' : 'row'";
        String livenessText = ",\n        'liveness_info' : { 'tstamp' : ";
        String cellsText = ",\n        'cells' : [";
        firstRow = piece(row);
        laterRow = piece("," + row);
        staticRow = piece("\n      {\n        'type' : 'static_block'");
        rowPosition = piece(position);
        laterRowAtPosition = piece("," + row + position);
        rowClustering = piece(",\n        'clustering' : [ ");
        liveness = piece(livenessText);
        livenessAfterClustering = piece(" ]" + livenessText);
        rowDeletion = piece(",\n        " + DELETION);
        cells = piece(cellsText);
        cellsAfterLiveness = piece(" }" + cellsText);
        endOfCells = piece(" }\n        ]\n      }");
        endOfNoCells = piece(" ]\n      }");

        bound = piece("\n      {\n        'type' : 'range_tombstone_bound'");
        boundary = piece("\n      {\n        'type' : 'range_tombstone_boundary'");
        start = piece(",\n        'start' : {\n          'type' : ");
        end = piece(",\n        'end' : {\n          'type' : ");
        boundClustering = piece(",\n          'clustering' : [ ");
        boundDeletion = piece(",\n          " + DELETION);
        endOfBound = piece("\n        }");
        endOfMarker = piece("\n      }");

        valueAfterPath = piece(" ]" + CellStart.VALUE.text);
        timestamp = piece(", 'tstamp' : ");
        ttl = piece(", 'ttl' : ");
        expiresAt = piece(", 'expires_at' : ");
        expired = piece(", 'expired' : true");
        notExpired = piece(", 'expired' : false");

        deletionAfterPath = piece(" ]" + CELL_DELETION);
        localDeleteTime = piece(", 'local_delete_time' : ");

        comma = piece(", ");
        endOfArray = piece(" ]");
        endOfObject = piece(" }");

        staticCells = cellStarts(schema.statics());
        regularCells = cellStarts(schema.regulars());
    }

    CellSyntax cell(Column column) {
        return (column.isStatic() ? staticCells : regularCells)[column.index()];
    }

    private CellSyntax[] cellStarts(List<Column> columns) {
        CellSyntax[] starts = new CellSyntax[columns.size()];
        for (Column column : columns) {
            starts[column.index()] = new CellSyntax(column);
        }
        return starts;
    }

    private byte[] piece(String text) {
        ByteWriter piece = new ByteWriter();
        boolean quoted = false;
        for (byte c : text.getBytes(UTF_8)) {
            quoted ^= c == '\'';
            if (indented || quoted || c > ' ') {
                piece.writeByte(c == '\'' ? '"' : c);
            }
        }
        return piece.toByteArray();
    }
}

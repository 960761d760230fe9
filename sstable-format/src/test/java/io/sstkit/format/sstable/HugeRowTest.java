package io.sstkit.format.sstable;

import static org.assertj.core.api.Assertions.assertThat;

import io.sstkit.core.bytes.Bytes;
import io.sstkit.core.row.Cell;
import io.sstkit.core.row.RowCursor;
import io.sstkit.format.version.Descriptor;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;

/** The memory that a cursor holds after a row far larger than a chunk. */
class HugeRowTest {
    private static final int HUGE = 2 << 20;

    @Test
    void isGivenBackOnceSmallRowsFollow() {
        int[] sizes = new int[400];
        Arrays.fill(sizes, 300);
        sizes[5] = HUGE;
        sizes[200] = HUGE;

        List<byte[]> windows = windowsOfRows(sizes);

        assertThat(windows.get(15).length).isLessThan(HUGE / 10);
        assertThat(windows.get(210).length).isLessThan(HUGE / 10);
    }

    @Test
    void isNotHeldByACursorThatPacksCells() {
        int[] sizes = new int[200];
        Arrays.fill(sizes, 300);
        sizes[0] = HUGE;
        Descriptor sstable = BlobTables.write(sizes, place -> place == 0).descriptor();
        try (Table table = Table.open(List.of(sstable), BlobTables.SCHEMA);
                RowCursor rows = table.sstables().get(0).storedCursor(0).packing()) {
            rows.nextPartition();
            rows.nextRow();
            WeakReference<byte[]> window = new WeakReference<>(rows.row().cell(0).bytes());
            while (rows.nextPartition()) {
                rows.nextRow();
            }

            System.gc();

            assertThat(window.refersTo(null)).isTrue();
        }
    }

    @Test
    void isUsedAgainWhereHugeRowsAreTheRule() {
        int[] sizes = new int[12];
        Arrays.fill(sizes, HUGE);

        assertThat(windowsOfRows(sizes).stream().skip(2).distinct().count()).isOne();
    }

    /** Checks every value, and gives the array that each was lent in. */
    private static List<byte[]> windowsOfRows(int[] sizes) {
        List<byte[]> windows = new ArrayList<>();
        try (Table table =
                        Table.open(
                                List.of(BlobTables.write(sizes).descriptor()), BlobTables.SCHEMA);
                RowCursor rows = table.sstables().get(0).storedCursor(0)) {
            while (rows.nextPartition()) {
                while (rows.nextRow()) {
                    Cell cell = rows.row().cell(0);
                    int place = windows.size();
                    assertThat(Bytes.copy(cell.bytes(), cell.valueOffset(), cell.valueLength()))
                            .isEqualTo(BlobTables.blob(place, sizes[place]));
                    windows.add(cell.bytes());
                }
            }
        }
        assertThat(windows.size()).isEqualTo(sizes.length);
        return windows;
    }
}

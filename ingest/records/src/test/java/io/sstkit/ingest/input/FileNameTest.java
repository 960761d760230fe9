package io.sstkit.ingest.input;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class FileNameTest {
    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            textBlock =
                    """
                    2026-03-14.csv | 2026-03-14T00:00
                    a_2026_3_14_b.csv.gz | 2026-03-14T00:00
                    sales20260314.json | 2026-03-14T00:00
                    20260314101559.csv | 2026-03-14T10:15:59
                    20260314_1015.csv | 2026-03-14T10:15
                    2026-03-14T10-15-59.123Z.csv | 2026-03-14T10:15:59
                    2026/03/14/part-1.csv | 2026-03-14T00:00
                    year=2026/month=3/day=14/hour=07/x.avro | 2026-03-14T07:00
                    04.03.2026.csv | 2026-03-04T00:00
                    14-03-2026.csv | 2026-03-14T00:00
                    03-14-2026.csv | 2026-03-14T00:00
                    14032026.csv | 2026-03-14T00:00
                    14Mar2026.csv | 2026-03-14T00:00
                    March 14, 2026.csv | 2026-03-14T00:00
                    2026-Mar-14.csv | 2026-03-14T00:00
                    log.csv-20260314 | 2026-03-14T00:00
                    2025-01-01/2026-03-14_2026-03-15.csv | 2026-03-14T00:00
                    2026-03.csv |
                    2026-13-40.csv |
                    part-120260314.csv |
                    """)
    void findsDatesInTheUsualSpellings(String path, String expected) {
        NameDate date = new FileName(path).date();
        assertThat(date == null ? null : date.read(true).toString()).isEqualTo(expected);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "B.csv|a.csv|a (1).csv|a (2).csv|a (10).csv|b.csv",
                "1.csv|02.csv|10.csv|99999999999999999999.csv",
                "10101999.csv|10102000.csv|10102050.csv",
                "a/2.csv|a/10.csv|a-b/1.csv",
                "31.12.2025.csv|01.01.2026.csv",
                "02-01-2026.csv|01-02-2026.csv|13-02-2026.csv",
                "30Jan2026.csv|2Feb2026.csv|1Apr2026.csv"
            })
    void sortsNumbersAsNumbersAndDatesAsDates(String names) {
        List<String> sorted = List.of(names.split("\\|", -1));
        List<String> reversed = new ArrayList<>(sorted);
        Collections.reverse(reversed);
        assertThat(FileOrder.byPath(reversed, name -> name)).isEqualTo(sorted);
    }

    @Test
    void refusesAnOrderThatHasTwoReadings() {
        assertThatThrownBy(
                        () ->
                                FileOrder.byPath(
                                        List.of("01-02-2026.csv", "02-01-2026.csv"), name -> name))
                .hasMessageContaining("year first");
    }
}

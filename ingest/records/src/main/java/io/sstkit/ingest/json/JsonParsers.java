package io.sstkit.ingest.json;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import io.sstkit.core.cqltype.CqlType;
import io.sstkit.core.error.MalformedValueException;
import io.sstkit.core.text.NumberSpellings;
import io.sstkit.core.text.Utf8;
import java.io.IOException;
import java.util.List;

/** Jackson's parsers, with the limits of a record. Rows themselves are read by a scanner. */
public final class JsonParsers {
    /** Twice as deep as types may nest, which leaves room for envelopes. */
    static final int MAX_DEPTH = 2 * CqlType.MAX_DEPTH;

    private static final JsonFactory FACTORY =
            JsonFactory.builder()
                    .disable(JsonFactory.Feature.CHARSET_DETECTION)
                    .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
                    .streamReadConstraints(
                            StreamReadConstraints.builder()
                                    .maxNestingDepth(MAX_DEPTH)
                                    .maxNumberLength(NumberSpellings.MAX_DIGITS)
                                    .maxStringLength(Integer.MAX_VALUE)
                                    .build())
                    .build();

    private JsonParsers() {}

    public static JsonParser open(byte[] text, int start, int end) throws IOException {
        return FACTORY.createParser(text, start, end - start);
    }

    /** Jackson's own words, without its advice to programmers. */
    public static MalformedValueException invalid(IOException failure) {
        String reason =
                failure instanceof JsonProcessingException json
                        ? json.getOriginalMessage()
                        : String.valueOf(failure.getMessage());
        for (String aside :
                List.of(" (start marker", " (for ", ": enable `", ", from `", " (not recognized")) {
            reason = reason.contains(aside) ? reason.substring(0, reason.indexOf(aside)) : reason;
        }
        return new MalformedValueException(
                "invalid JSON: " + reason + (reason.contains("UTF-8") ? Utf8.ENCODING_ADVICE : ""),
                failure);
    }
}

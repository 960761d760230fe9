package io.sstkit.writer.mutation;

/**
 * Where the values of several records lie among those that a mutation {@linkplain Mutation#keep
 * keeps}. The arrays are shared.
 *
 * @param places the {@linkplain Mutation#placeOf place} of each column, which is not static
 * @param spans for each of those columns, the start and the end of each record's value
 */
public record ValueSpans(int[] places, int[][] spans) {}

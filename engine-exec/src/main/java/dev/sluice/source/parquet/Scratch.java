package dev.sluice.source.parquet;

/** The arrays of one column's batches, reused from page to page. Each grows to the largest batch. */
final class Scratch {
    private long[] longs = new long[0];
    private double[] doubles = new double[0];
    private final int[][] ints = new int[Use.values().length][0];

    long[] longs(int count) {
        if (longs.length < count) {
            longs = new long[count];
        }
        return longs;
    }

    double[] doubles(int count) {
        if (doubles.length < count) {
            doubles = new double[count];
        }
        return doubles;
    }

    int[] ints(Use use, int count) {
        if (ints[use.ordinal()].length < count) {
            ints[use.ordinal()] = new int[count];
        }
        return ints[use.ordinal()];
    }

    long retainedBytes() {
        long bytes = ((long) longs.length + doubles.length) * Long.BYTES;
        for (int[] array : ints) {
            bytes += (long) array.length * Integer.BYTES;
        }
        return bytes;
    }

    /** Codes, or the places of strings: for a whole stretch, and for its selected rows. */
    enum Use {
        STARTS,
        LENGTHS,
        SELECTED_STARTS,
        SELECTED_LENGTHS
    }
}

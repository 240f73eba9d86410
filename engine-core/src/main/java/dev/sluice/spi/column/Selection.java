package dev.sluice.spi.column;

/** Some of the rows of a batch, in ascending order. It starts as all of them, and filters narrow it in place. */
public final class Selection {
    private int[] positions = new int[0];
    private int count;
    private int total;
    /** How many leading positions are known to be 0, 1, 2 and so on, which saves writing them for every batch. */
    private int numbered;

    /** A selection of all of that many rows. */
    public static Selection all(int size) {
        Selection selection = new Selection();
        selection.reset(size);
        return selection;
    }

    /** Selects all rows of the next batch. */
    public void reset(int size) {
        if (positions.length < size) {
            positions = new int[size];
            numbered = 0;
        }
        count = size;
        total = size;
    }

    public int count() {
        return count;
    }

    /** Whether no row has been dropped, so that a reader can skip {@link #positions}. */
    public boolean isAll() {
        return count == total;
    }

    /** The selected rows, in the first {@link #count} entries. */
    public int[] positions() {
        if (isAll() && numbered < count) {
            Vectors.sequence(0, count, positions);
            numbered = count;
        }
        return positions;
    }

    /**
     * The array of {@link #positions}, for a filter to write the rows that it keeps to, before it calls {@link
     * #setCount}. While {@link #isAll}, its content is undefined.
     */
    public int[] target() {
        numbered = 0;
        return positions;
    }

    public void setCount(int count) {
        this.count = count;
    }

    /** Keeps the rows at the given ascending indexes into this selection. */
    public void keep(int[] indexes, int kept) {
        if (kept == count) {
            return;
        }
        if (isAll()) {
            System.arraycopy(indexes, 0, target(), 0, kept);
        } else {
            Vectors.gather(positions, indexes, kept, target());
        }
        count = kept;
    }
}

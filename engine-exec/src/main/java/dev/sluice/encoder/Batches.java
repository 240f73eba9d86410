package dev.sluice.encoder;

import dev.sluice.spi.column.Column;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Work on arrays of objects that several mappings share. */
final class Batches {
    private Batches() {}

    /** Which values are null, or null if none is. */
    static boolean @Nullable [] nulls(@Nullable Object[] values) {
        boolean[] nulls = null;
        for (int i = 0; i < values.length; i++) {
            if (values[i] == null) {
                nulls = nulls == null ? new boolean[values.length] : nulls;
                nulls[i] = true;
            }
        }
        return nulls;
    }

    /** The values that are not null. */
    static Object[] present(@Nullable Object[] values) {
        return Arrays.stream(values).filter(Objects::nonNull).toArray();
    }

    /** The positions of a column's rows that are not NULL. */
    static int[] present(Column column) {
        int[] positions = new int[column.size()];
        int count = 0;
        for (int i = 0; i < positions.length; i++) {
            positions[count] = i;
            count += column.isNull(i) ? 0 : 1;
        }
        return count == positions.length ? positions : Arrays.copyOf(positions, count);
    }
}

package dev.sluice.operator.join;

import dev.sluice.build.OutOfLine;
import dev.sluice.spi.column.LongColumn;
import dev.sluice.spi.column.Page;
import dev.sluice.spi.column.Vectors;
import dev.sluice.vector.LongRange;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;

/** The pages of a build side, and the range of each of its keys. */
final class BuildPages {
    private final List<Part> parts = new ArrayList<>();
    private final LongRange[] ranges;
    private boolean hasNullKeys;

    /**
     * A page that nobody will change.
     *
     * @param ranges of each key, and empty for one that is not a long
     * @param ascends whether it has a single such key, which is larger in each row than in the one before
     * @param hasNullKeys whether any key of longs or strings is NULL
     */
    record Part(Page page, LongRange[] ranges, boolean ascends, boolean hasNullKeys) {
        @OutOfLine
        static Part of(JoinSpec spec, Page page) {
            int[] channels = spec.buildKeyChannels();
            LongRange[] ranges = new LongRange[channels.length];
            boolean ascends = false;
            boolean hasNulls = false;
            for (int key = 0; key < ranges.length; key++) {
                ranges[key] = LongRange.EMPTY;
                if (JoinSpec.isLongOrString(spec.keys().get(key))) {
                    hasNulls |= Vectors.any(JoinSpec.nullsWithin(page.column(channels[key])), page.size());
                }
                if (JoinSpec.isLong(spec.keys().get(key))) {
                    LongColumn keys = (LongColumn) page.column(channels[key]).flat();
                    ascends = ranges.length == 1 && ascends(keys);
                    ranges[key] = ascends
                            ? new LongRange(keys.values()[0], keys.values()[keys.size() - 1])
                            : LongRange.of(keys, 0);
                }
            }
            return new Part(page, ranges, ascends, hasNulls);
        }

        @OutOfLine
        private static boolean ascends(LongColumn keys) {
            long[] values = keys.values();
            for (int i = 1; i < keys.size(); i++) {
                if (values[i] <= values[i - 1]) {
                    return false;
                }
            }
            return keys.nulls() == null && keys.size() > 0;
        }
    }

    BuildPages(JoinSpec spec) {
        ranges = new LongRange[spec.keys().size()];
        Arrays.fill(ranges, LongRange.EMPTY);
    }

    @OutOfLine
    void add(Part part) {
        parts.add(part);
        hasNullKeys |= part.hasNullKeys();
        Arrays.setAll(ranges, key -> ranges[key].union(part.ranges()[key]));
    }

    boolean hasNullKeys() {
        return hasNullKeys;
    }

    LongRange range(int key) {
        return ranges[key];
    }

    /** Puts the pages in an order in which the key ascends throughout, if there is one. Threads deliver them in any. */
    boolean tryOrderByKey() {
        for (Part part : parts) {
            if (!part.ascends()) {
                return false;
            }
        }
        parts.sort(Comparator.comparingLong(part -> part.ranges()[0].min()));
        for (int i = 1; i < parts.size(); i++) {
            if (parts.get(i).ranges()[0].min() <= parts.get(i - 1).ranges()[0].max()) {
                return false;
            }
        }
        return true;
    }

    /** Gives the pages away. */
    List<Page> take() {
        List<Page> pages = new ArrayList<>(parts.size());
        parts.forEach(part -> pages.add(part.page()));
        parts.clear();
        return pages;
    }
}

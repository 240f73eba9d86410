package dev.sluice.spi.connector;

import dev.sluice.spi.type.StoredValues;
import dev.sluice.spi.type.Type;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A set of stored values: some ranges, of which a single value is the smallest, and perhaps NULL. A prefix of strings is
 * the range from itself to the next prefix.
 *
 * @param ranges in ascending order, and none overlaps another. The constructor brings any ranges into that form
 */
public record Domain(Type type, List<ValueRange> ranges, boolean nullAllowed) {
    public Domain {
        ranges = ValueRange.normalize(type, ranges);
    }

    /**
     * One range with both ends included.
     *
     * @param low null where the range has no lower end
     * @param high null where the range has no upper end
     */
    public Domain(Type type, @Nullable Object low, @Nullable Object high, boolean nullAllowed) {
        this(type, List.of(new ValueRange(low, true, high, true)), nullAllowed);
    }

    /** Just these values, none of which is NULL. */
    public static Domain of(Type type, Collection<?> values) {
        List<ValueRange> ranges = new ArrayList<>(values.size());
        for (Object value : values) {
            ranges.add(new ValueRange(value, true, value, true));
        }
        return new Domain(type, ranges, false);
    }

    /** A bound that no value lies below, or null if there is none or the domain has no range. */
    public @Nullable Object low() {
        return ranges.isEmpty() ? null : ranges.get(0).low();
    }

    /** A bound that no value lies above, or null if there is none or the domain has no range. */
    public @Nullable Object high() {
        return ranges.isEmpty() ? null : ranges.get(ranges.size() - 1).high();
    }

    /** The values besides NULL in ascending order, if each range is a single value. */
    public Optional<List<Object>> values() {
        List<Object> values = new ArrayList<>(ranges.size());
        for (ValueRange range : ranges) {
            Object value = range.low();
            if (value == null || StoredValues.compare(type, value, range.high()) != 0) {
                return Optional.empty();
            }
            values.add(value);
        }
        return Optional.of(values);
    }

    /**
     * Whether data with the given statistics can hold a value of this domain.
     *
     * @param min no value is smaller, or null if that is unknown
     * @param max no value is larger, or null if that is unknown; NaN is the largest double
     */
    public boolean overlaps(@Nullable Object min, @Nullable Object max, boolean mayHaveNulls) {
        if (nullAllowed && mayHaveNulls) {
            return true;
        }
        int first = 0;
        for (int end = ranges.size(); min != null && first < end; ) {
            int middle = (first + end) >>> 1;
            if (ranges.get(middle).isBelow(type, min)) {
                first = middle + 1;
            } else {
                end = middle;
            }
        }
        return first < ranges.size() && (max == null || !ranges.get(first).isAbove(type, max));
    }

    /** Whether a stored value, or NULL, is in the set. */
    public boolean contains(@Nullable Object value) {
        return value == null ? nullAllowed : overlaps(value, value, false);
    }

    /** The values that lie in both domains. */
    public Domain intersect(Domain other) {
        List<ValueRange> common = new ArrayList<>();
        for (int mine = 0, theirs = 0; mine < ranges.size() && theirs < other.ranges.size(); ) {
            ValueRange left = ranges.get(mine);
            ValueRange right = other.ranges.get(theirs);
            boolean leftEndsFirst = left.compareHigh(type, right) <= 0;
            common.add((left.compareLow(type, right) >= 0 ? left : right).until(leftEndsFirst ? left : right));
            if (leftEndsFirst) {
                mine++;
            } else {
                theirs++;
            }
        }
        return new Domain(type, common, nullAllowed && other.nullAllowed);
    }

    /** The values that lie in all of some domains of one type, of which there is at least one. */
    public static Domain intersection(List<Domain> domains) {
        // By halves, because each of many domains may add a range.
        int half = domains.size() / 2;
        return half == 0
                ? domains.get(0)
                : intersection(domains.subList(0, half)).intersect(intersection(domains.subList(half, domains.size())));
    }

    /** The values that lie in any of some domains of one type, of which there is at least one. */
    public static Domain union(List<Domain> domains) {
        List<ValueRange> ranges = new ArrayList<>();
        boolean nullAllowed = false;
        for (Domain domain : domains) {
            ranges.addAll(domain.ranges);
            nullAllowed |= domain.nullAllowed;
        }
        return new Domain(domains.get(0).type, ranges, nullAllowed);
    }

    /** The values outside every range. NULL is not among them. */
    public Domain complement() {
        List<ValueRange> gaps = new ArrayList<>();
        Object low = null;
        boolean lowIncluded = true;
        for (ValueRange range : ranges) {
            if (range.low() != null) {
                gaps.add(new ValueRange(low, lowIncluded, range.low(), !range.lowIncluded()));
            }
            low = range.high();
            lowIncluded = !range.highIncluded();
        }
        if (low != null || ranges.isEmpty()) {
            gaps.add(new ValueRange(low, lowIncluded, null, true));
        }
        return new Domain(type, gaps, false);
    }
}

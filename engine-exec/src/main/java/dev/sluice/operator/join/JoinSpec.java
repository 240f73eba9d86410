package dev.sluice.operator.join;

import dev.sluice.build.OutOfLine;
import dev.sluice.plan.Join;
import dev.sluice.plan.expression.Constant;
import dev.sluice.plan.expression.Expression;
import dev.sluice.plan.expression.Variable;
import dev.sluice.spi.column.ArrayColumn;
import dev.sluice.spi.column.Column;
import dev.sluice.spi.column.DictionaryColumn;
import dev.sluice.spi.column.FlatColumn;
import dev.sluice.spi.column.Page;
import dev.sluice.spi.column.RowColumn;
import dev.sluice.spi.type.Storage;
import dev.sluice.value.ArrayColumns;
import dev.sluice.vector.MaskBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A join in terms of channels.
 *
 * @param condition with the values of its parameters
 * @param probeOutputs with {@code buildOutputs} and then any mark, the columns that come out
 */
public record JoinSpec(
        Join.Kind kind,
        List<Join.Key> keys,
        Expression condition,
        List<Variable> probeLayout,
        List<Variable> buildLayout,
        List<Variable> probeOutputs,
        List<Variable> buildOutputs) {
    int[] probeKeyChannels() {
        return keyChannels(probeLayout, Join.Key::left);
    }

    int[] buildKeyChannels() {
        return keyChannels(buildLayout, Join.Key::right);
    }

    /** This join for a build side whose keys of longs and strings have no NULL, so that it makes no difference whether NULLs match. */
    JoinSpec withoutNullMatches() {
        List<Join.Key> strict = new ArrayList<>(keys);
        strict.replaceAll(key -> key.nullsEqual() && isLongOrString(key) && kind != Join.Kind.MARK_IN
                ? new Join.Key(key.left(), key.right(), false)
                : key);
        return new JoinSpec(kind, strict, condition, probeLayout, buildLayout, probeOutputs, buildOutputs);
    }

    static boolean isLong(Join.Key key) {
        return key.right().type().storage() == Storage.LONG;
    }

    static boolean isLongOrString(Join.Key key) {
        return isLong(key) || key.right().type().storage() == Storage.BYTES;
    }

    boolean hasStringKey() {
        for (Join.Key key : keys) {
            if (key.right().type().storage() == Storage.BYTES) {
                return true;
            }
        }
        return false;
    }

    boolean hasCondition() {
        return !Constant.TRUE.equals(condition);
    }

    /** Whether the output has a row for each matching pair. */
    boolean emitsPairs() {
        return switch (kind) {
            case INNER, LEFT, RIGHT, FULL, SINGLE -> true;
            case SEMI, ANTI, RIGHT_SEMI, RIGHT_ANTI, MARK, MARK_IN -> false;
        };
    }

    /** Whether a probe row without a match comes out with NULLs. */
    boolean padsProbeRows() {
        return kind == Join.Kind.LEFT || kind == Join.Kind.FULL || kind == Join.Kind.SINGLE;
    }

    /** Whether it matters only which keys the build side has, and not which rows. */
    boolean needsOnlyKeys() {
        return !emitsPairs() && !kind.tracksRight() && !hasCondition();
    }

    /** Which rows of a page of keys can match nothing, because of a NULL. */
    @OutOfLine
    boolean @Nullable [] unmatchable(Page keyColumns, MaskBuffer buffer) {
        boolean[] mask = null;
        for (int i = 0; i < keys.size(); i++) {
            if (!keys.get(i).nullsEqual()) {
                mask = buffer.union(mask, nullsWithin(keyColumns.column(i)), keyColumns.size());
            }
        }
        return mask;
    }

    @OutOfLine
    private int[] keyChannels(List<Variable> layout, Function<Join.Key, Variable> side) {
        int[] channels = new int[keys.size()];
        Arrays.setAll(channels, i -> layout.indexOf(side.apply(keys.get(i))));
        return channels;
    }

    @OutOfLine
    static boolean @Nullable [] nullsWithin(Column column) {
        if (column instanceof DictionaryColumn coded && coded.dictionary().nulls() == null) {
            return null;
        }
        FlatColumn flat = column.flat();
        if (!(flat instanceof ArrayColumn || flat instanceof RowColumn)
                || !ArrayColumns.mayHaveNulls(flat.withNulls(null))) {
            return flat.nulls();
        }
        boolean[] mask = new boolean[flat.size()];
        for (int i = 0; i < mask.length; i++) {
            mask[i] = holdsNull(flat.get(i));
        }
        return mask;
    }

    private static boolean holdsNull(@Nullable Object value) {
        return value == null
                || (value instanceof List<?> members && members.stream().anyMatch(JoinSpec::holdsNull));
    }
}

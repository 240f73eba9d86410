package dev.sluice.value;

import dev.sluice.build.OutOfLine;
import dev.sluice.spi.column.BytesColumn;
import dev.sluice.spi.type.Slice;
import dev.sluice.spi.type.Slices;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What was made of recent texts, such as compiled patterns. The text is nearly always the same for all rows, and otherwise mostly one of a
 * few, from a table of rules or zones.
 */
public abstract class PatternCache<T> {
    /** Bounds the memory of all that is kept, which no budget counts. */
    private static final int MAX_SIZE = 1 << 14;

    private static final int ENTRY_SIZE = 8;

    private final Map<Slice, Entry<T>> recent = new HashMap<>();
    private long recentSize;

    private Slice text = Slices.EMPTY_SLICE;
    private @Nullable T made;

    /** A literal comes as the same object each time, and a column's value never does. */
    private @Nullable Slice latest;

    // Where the latest text of a column lies. All rows of a constant share their bytes.
    private @Nullable BytesColumn column;
    private int start;

    private record Entry<T>(Slice text, T made) {}

    protected abstract T make(String text);

    /** About how many steps or characters that consists of. */
    protected int size(Slice source, T compiled) {
        return source.length();
    }

    /** The same for a row that is not NULL, without making a slice of it. */
    public final T of(BytesColumn texts, int row) {
        T known = made;
        if (known == null || texts != column || texts.starts()[row] != start || texts.lengths()[row] != text.length()) {
            known = of(texts.value(row));
            column = texts;
            start = texts.starts()[row];
        }
        return known;
    }

    public final T of(Slice newText) {
        T known = made;
        if (known == null || (newText != latest && !text.equals(newText))) {
            known = change(newText);
        }
        if (newText != latest) {
            latest = newText;
        }
        return known;
    }

    @OutOfLine
    private T change(Slice newText) {
        Entry<T> entry = recent.get(newText);
        if (entry == null) {
            entry = new Entry<>(newText.copy(), make(newText.toStringUtf8()));
            long size = (long) ENTRY_SIZE + size(newText, entry.made());
            if (recentSize + size > MAX_SIZE) {
                recent.clear();
                recentSize = 0;
            }
            recent.put(entry.text(), entry);
            recentSize += size;
        }
        made = entry.made();
        text = entry.text();
        column = null;
        return entry.made();
    }
}

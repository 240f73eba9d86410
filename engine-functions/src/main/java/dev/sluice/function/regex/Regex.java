package dev.sluice.function.regex;

import static java.util.Objects.requireNonNull;

import com.google.re2j.Pattern;
import com.google.re2j.PatternSyntaxException;
import dev.sluice.spi.type.Slice;
import dev.sluice.spi.type.Slices;
import dev.sluice.value.Cancellation;
import dev.sluice.value.Failures;
import dev.sluice.value.Utf8;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A compiled pattern with its current search, for one thread. Positions count bytes. */
public final class Regex {
    private final Pattern pattern;
    private final int size;
    private final @Nullable Backtracker backtracker;

    private Slice text = Slices.EMPTY_SLICE;
    private int matches;

    /** Present once the search has gone to the library. */
    private @Nullable LibrarySearch library;

    public Regex(String source) {
        size = PatternSize.check(source);
        try {
            pattern = Pattern.compile(source);
            List<Step> steps = SimplePattern.compile(source);
            backtracker = steps == null
                    ? null
                    : new Backtracker(steps, pattern.groupCount(), source.startsWith(SimplePattern.IGNORE_CASE));
        } catch (PatternSyntaxException e) {
            throw Failures.invalidArgument(
                    Failures.quote(source) + " is not a pattern in RE2's syntax: " + e.getDescription());
        } catch (StackOverflowError e) {
            throw PatternSize.tooLarge();
        }
    }

    /** Starts over on a text. */
    public Regex search(Slice newText) {
        Cancellation.check();
        text = newText;
        matches = 0;
        library = backtracker != null && backtracker.start(newText) ? null : new LibrarySearch(pattern, newText);
        return this;
    }

    /** Moves to the next match. */
    public boolean find() {
        if (library == null) {
            Backtracker.Outcome outcome = requireNonNull(backtracker).find();
            if (outcome != Backtracker.Outcome.GAVE_UP) {
                matches++;
                return outcome == Backtracker.Outcome.FOUND;
            }
            library = new LibrarySearch(pattern, text);
            for (int i = 0; i < matches; i++) {
                findWholeCharacters(library);
            }
        }
        return findWholeCharacters(library);
    }

    /** Negative if the group took no part in the match. Group 0 is the match. */
    public int start(int group) {
        return library != null
                ? library.start(group)
                : requireNonNull(backtracker).mark(2 * group);
    }

    public int end(int group) {
        return library != null
                ? library.end(group)
                : requireNonNull(backtracker).mark(2 * group + 1);
    }

    /** The steps of the pattern, with its repetitions written out. */
    public int size() {
        return size;
    }

    public int groupCount() {
        return pattern.groupCount();
    }

    public Map<String, Integer> namedGroups() {
        return pattern.namedGroups();
    }

    /** After an empty match the library moves on by a byte, which may be inside a character. */
    private boolean findWholeCharacters(LibrarySearch search) {
        while (search.find()) {
            if (search.start(0) == text.length() || !Utf8.isContinuation(text.getByte(search.start(0)))) {
                return true;
            }
        }
        return false;
    }
}

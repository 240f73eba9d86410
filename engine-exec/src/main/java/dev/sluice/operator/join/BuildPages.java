package dev.sluice.operator.join;

import dev.sluice.operator.key.LongRange;
import dev.sluice.spi.column.Page;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** The pages of a build side, and the range of each of its keys. */
record BuildPages(List<Page> pages, LongRange[] ranges) {
    static BuildPages empty(JoinSpec spec) {
        LongRange[] ranges = new LongRange[spec.keys().size()];
        Arrays.fill(ranges, LongRange.EMPTY);
        return new BuildPages(new ArrayList<>(), ranges);
    }

    /** Keeps a page that nobody will change, given its {@link JoinSpec#keyRanges}. */
    void add(Page page, LongRange[] pageRanges) {
        pages.add(page);
        Arrays.setAll(ranges, key -> ranges[key].union(pageRanges[key]));
    }
}

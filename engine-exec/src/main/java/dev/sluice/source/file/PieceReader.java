package dev.sluice.source.file;

import dev.sluice.spi.connector.Domain;
import dev.sluice.spi.connector.PageSource;
import dev.sluice.spi.type.Type;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads the pieces of one file. It may throw anything for a damaged one: its caller names the file. */
public interface PieceReader {
    /** The pages name their columns by their positions in the given list. */
    PageSource open(Piece piece, List<ColumnRead> columns, int pageSize) throws IOException;

    /** Whole rows from {@code start} to before {@code end}, which are bytes of text or row groups. */
    record Piece(long start, long end, long rows) {}

    /**
     * A column to read.
     *
     * @param index among the file's columns
     * @param type to give the values, which other files may have made wider than this one's
     * @param domain a hint of which values matter
     */
    record ColumnRead(int index, Type type, @Nullable Domain domain) {}
}

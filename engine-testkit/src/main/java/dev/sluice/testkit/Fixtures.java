package dev.sluice.testkit;

import static com.google.common.base.Preconditions.checkArgument;

import dev.sluice.Session;
import dev.sluice.spi.type.Field;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Makes tables from text. For tables of records or beans, see {@link Session#register}. */
public final class Fixtures {
    private Fixtures() {}

    /**
     * Makes or replaces a memory table. The first line declares the columns. Each cell after it is cast from text to its
     * column's type, but for {@code NULL}.
     *
     * <pre>
     * Fixtures.table(session, "orders", """
     *         id BIGINT | customer VARCHAR | placed DATE
     *         1         | Ada              | 2030-01-31
     *         2         | NULL             | 2030-02-01
     *         """);
     * </pre>
     */
    public static void table(Session session, String name, String text) {
        List<List<String>> lines = InlineRows.parse(text);
        checkArgument(!lines.isEmpty(), "The text has no line that declares the columns");
        List<String> declarations = lines.get(0);
        List<@Nullable List<@Nullable String>> rows = new ArrayList<>();
        for (List<String> line : lines.subList(1, lines.size())) {
            checkArgument(
                    line.size() == declarations.size(), "The row %s does not have %s cells", line, declarations.size());
            List<@Nullable String> cells = new ArrayList<>(line);
            cells.replaceAll(cell -> "NULL".equals(cell) ? null : cell);
            rows.add(cells);
        }
        session.execute("CREATE OR REPLACE TABLE " + name + " (" + String.join(", ", declarations) + ")");
        List<Field> columns = session.table(name).schema();
        String casts = IntStream.range(0, columns.size())
                .mapToObj(index -> "CAST(CAST(cells AS ARRAY(VARCHAR))[" + (index + 1) + "] AS "
                        + columns.get(index).type() + ")")
                .collect(Collectors.joining(", "));
        if (!rows.isEmpty()) {
            session.execute("INSERT INTO " + name + " SELECT " + casts + " FROM UNNEST(?) AS fixture (cells)", rows);
        }
    }
}

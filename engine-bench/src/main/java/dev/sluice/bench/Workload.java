package dev.sluice.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.collect.ImmutableMap;
import com.google.common.io.Resources;
import dev.sluice.tpc.ParquetData;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/**
 * A workload of our own, from a file of tables and queries. DuckDB generates the tables, the same ones every time.
 *
 * @param rows the size of the large tables
 */
record Workload(String name, long rows) {
    private static final Pattern SECTION =
            Pattern.compile("(?m)^-- (table|query|duckdb) (\\S+)\\n((?:.+\\n)+?)(?=\\n|--|\\z)");

    /** For the tables: a uniform number for a row and a salt, and a word of two to five syllables for a number. */
    private static final List<String> MACROS = List.of(
            "CREATE MACRO u(i, salt) AS (hash(i, salt) % 1000000007) / 1000000007e0",
            "CREATE MACRO syllable(n) AS 'bcdfghklmnprstvz'[1 + (n % 16)::INTEGER] || 'aeiou'[1 + (n / 16 % 5)::INTEGER]",
            "CREATE MACRO word(n) AS syllable(n) || syllable(n / 80) || if(n >= 6400, syllable(n / 6400), '')"
                    + " || if(n >= 512000, syllable(n / 512000) || syllable(n / 40960000), '')");

    ParquetData data() {
        return ParquetData.queried(name + "-" + rows, MACROS, sections("table"));
    }

    Map<String, String> queries() {
        return sections("query");
    }

    String forDuckDb(String query) {
        Map<String, String> queries = queries();
        return sections("duckdb").entrySet().stream()
                .filter(respelled -> query.equals(queries.get(respelled.getKey())))
                .map(Map.Entry::getValue)
                .findFirst()
                .orElse(query);
    }

    private Map<String, String> sections(String kind) {
        return new LinkedHashMap<>(SECTION.matcher(text())
                .results()
                .filter(section -> section.group(1).equals(kind))
                .collect(ImmutableMap.toImmutableMap(section -> section.group(2), section -> section.group(3))));
    }

    private String text() {
        try {
            return Resources.toString(Resources.getResource(Workload.class, name + ".sql"), UTF_8)
                    .replace("${rows}", Long.toString(rows))
                    .replace("${last}", Long.toString(rows - 5));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}

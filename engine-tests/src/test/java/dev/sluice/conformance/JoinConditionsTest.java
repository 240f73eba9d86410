package dev.sluice.conformance;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.Engine;
import dev.sluice.Session;
import dev.sluice.spi.Row;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Joins whose conditions are indexed, beside the same conditions in a form that no index understands. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class JoinConditionsTest {
    private final Engine engine = Engine.builder().threads(2).start();
    private final Session session = engine.session();

    @BeforeAll
    void createTables() {
        for (String table : List.of("l", "r")) {
            session.execute("""
                    CREATE TABLE %s AS
                    SELECT i AS id, nullif(h %% 5, 4) AS k, nullif(h %% 199, 7) AS a, nullif('s' || h %% 151, 's3') AS s,
                        CASE h %% 97 WHEN 0 THEN -0e0 WHEN 1 THEN 0e0 WHEN 2 THEN nan() ELSE h %% 97 END AS d, ARRAY[h %% 89] AS list
                    FROM (SELECT i, (i * 2654435761 + %d) %% 1000003 AS h FROM range(%d) AS t(i))""".formatted(table, table.hashCode(), table.equals("l") ? 300 : 400));
        }
    }

    @AfterAll
    void stop() {
        engine.close();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "l.k = r.k AND l.a BETWEEN r.a AND r.a + 9",
                "l.k = r.k AND l.d > r.d AND l.a <= r.a",
                "l.k IS NOT DISTINCT FROM r.k AND l.a > r.a + 150",
                "left(l.s, 2) = left(r.s, 2) AND r.id < l.a - 100",
                "l.s LIKE r.s || '%' AND lower(l.s) > lower(r.s)",
                "l.a = r.a OR l.s = r.s",
                "l.a = r.a OR r.a = l.a OR l.k = r.k",
                "(l.d = r.d AND l.a < r.a OR l.list = r.list) AND l.id <> r.id",
                "l.a = r.a OR (l.k > 0 AND l.id > r.k AND 100 / l.k = r.a)",
                "l.a = r.a OR (r.k > 0 AND r.id > l.k AND 100 / r.k = l.a)"
            })
    void anIndexChangesNoAnswer(String condition) {
        for (String query : List.of(
                "SELECT l.id, r.id FROM l JOIN r ON %s",
                "SELECT l.id, r.id FROM l FULL JOIN r ON %s",
                "SELECT id, EXISTS (SELECT 1 FROM r WHERE %s) FROM l",
                "SELECT id, 0 FROM r WHERE EXISTS (SELECT 1 FROM l WHERE %s)")) {
            session.execute("RESET SESSION page_size");
            List<Row> expected = session.sql(
                            query.formatted("CAST(" + condition + " AS INTEGER) + 1 > 1") + " ORDER BY 1, 2")
                    .collect();
            assertThat(expected).isNotEmpty();
            for (int pageSize : List.of(7, 4096)) {
                session.execute("SET SESSION page_size = " + pageSize);
                assertThat(session.sql(query.formatted(condition) + " ORDER BY 1, 2")
                                .collect())
                        .as(query)
                        .isEqualTo(expected);
            }
        }
    }

    @Test
    void aConditionOfNoAlternativesMatchesNothing() {
        assertThat(session.sql("SELECT count(*), count(r.id) FROM l LEFT JOIN r ON false")
                        .collect()
                        .get(0)
                        .asMap()
                        .values())
                .containsExactly(300L, 0L);
    }
}

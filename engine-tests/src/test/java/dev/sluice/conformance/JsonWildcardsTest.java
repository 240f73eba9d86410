package dev.sluice.conformance;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.Session;
import dev.sluice.spi.Row;
import dev.sluice.testkit.SluiceTest;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A path with wildcards skims a plain document, and must find there what a tree gives. An escape anywhere forces the tree. */
@SluiceTest
class JsonWildcardsTest {
    private final Random random = new Random(1);

    @ParameterizedTest
    @ValueSource(strings = {"[*]", "[*].a", ".a[*]", "[*][*]", "[*][1]", ".a[*].b[*].a", "[0][*]"})
    void skimmingFindsWhatATreeDoes(String steps, Session session) {
        String documents =
                Stream.generate(() -> "'" + value(5) + "'").limit(600).collect(Collectors.joining(", "));
        String query = """
            SELECT doc, json_extract(j, '$.r%1$s'), json_extract_string(j, '$.r%1$s'),
                (SELECT list(v ORDER BY n) FROM JSON_TABLE(j, 'lax $.r%1$s' COLUMNS (n FOR ORDINALITY, v JSON PATH '$'))),
                (SELECT count(*) FROM JSON_TABLE(j, 'strict $.r%1$s' COLUMNS (n FOR ORDINALITY)))
            FROM (SELECT doc, '{"r": ' || doc || ', "other": "%2$s"}' AS j FROM (VALUES %3$s) AS t(doc))""";
        List<Row> skimmed = session.sql(query.formatted(steps, "n", documents)).collect();

        assertThat(skimmed).anyMatch(row -> row.get(3) != null);
        assertThat(skimmed)
                .containsExactlyInAnyOrderElementsOf(
                        session.sql(query.formatted(steps, "\\n", documents)).collect());
    }

    private String value(int depth) {
        int size = random.nextInt(4);
        return switch (random.nextInt(depth == 0 ? 1 : 7)) {
            case 0 -> List.of("1", "-2.50e3", "null", "true", "\"\"", "\"é ]\"").get(random.nextInt(6));
            case 1, 2, 3 ->
                Stream.generate(() -> value(depth - 1)).limit(size).collect(Collectors.joining(" , ", "[ ", " ]"));
            default ->
                Stream.generate(() -> (random.nextBoolean() ? "\"a\": " : "\"b\":") + value(depth - 1))
                        .limit(size)
                        .collect(Collectors.joining(",", "{", "}"));
        };
    }
}

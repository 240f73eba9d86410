package dev.sluice.conformance;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** SQLite's sqllogictest. No query may answer wrongly, and at most one in 200 may be refused. */
class SqlLogicTest {
    @Test
    void select2() throws Exception {
        check(List.of("select2"));
    }

    @Tag("long")
    @Test
    void select1To5() throws Exception {
        check(List.of("select1", "select2", "select3", "select4", "select5"));
    }

    @Tag("long")
    @ParameterizedTest
    @ValueSource(strings = {"aggregates", "expr", "groupby", "select"})
    void random(String folder) throws Exception {
        check(IntStream.range(0, 5)
                .mapToObj(number -> "random/" + folder + "/slt_good_" + number)
                .toList());
    }

    static void check(List<String> names) throws Exception {
        LogicTestScript script = new LogicTestScript();
        for (String name : names) {
            script.run("test/" + name + ".test");
        }
        System.out.printf(
                "%s: %d passed, %d wrong, %d refused%n",
                names, script.passed, script.wrong.size(), script.refusedCount());
        script.refused.forEach((code, queries) ->
                System.out.printf("  %d %s, such as %s%n", queries.size(), code, shortest(queries, 1)));
        assertThat(shortest(script.wrong, 10)).isEmpty();
        assertThat(script.passed).isPositive().isGreaterThanOrEqualTo(199 * script.refusedCount());
    }

    static List<String> shortest(List<String> texts, int count) {
        return texts.stream()
                .sorted(Comparator.comparing(String::length))
                .limit(count)
                .toList();
    }
}

package dev.sluice.testkit;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SqlFileTest {
    @Test
    void acceptsRowsInAnyOrderUnlessTheQueryHasOne() {
        assertThat(failureOf("VALUES 1, 2;\n--> 2\n--> 1")).isEmpty();
        assertThat(failureOf("VALUES 1, 2 ORDER BY 1;\n--> 2\n--> 1")).contains("but got\n--> 1\n--> 2");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "SELECT 1;",
                "SELECT 1; --> 2",
                "VALUES 1, 1; --> 1",
                "SELECT 1 WHERE false; --> 1",
                "SELECT 1; --! DIVISION_BY_ZERO",
                "SELECT 1 / 0;",
                "SELECT 1 / 0; --! INVALID_CAST",
                "SELECT 1 / 0; --! DIVISION_BY_ZERO other words",
                "CREATE TABLE t AS SELECT 1 x; --> 2"
            })
    void reportsEachDifferenceWithItsLine(String step) {
        assertThat(failureOf("SELECT ';';\n--> ;\n" + step)).startsWith("test.sql:3\n");
    }

    private static String failureOf(String text) {
        try (Connection connection = DriverManager.getConnection("jdbc:sluice:")) {
            new SqlFile("test.sql", text).run(connection);
            return "";
        } catch (AssertionError | SQLException e) {
            return e.getMessage();
        }
    }
}

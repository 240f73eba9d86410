package dev.sluice.bench;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;

/** A whole application: connects to the JDBC URL that it is given, and prints the answer to one query. */
final class FirstAnswer {
    static final String QUERY =
            "SELECT range % 3 AS k, sum(range) FROM range(1000) WHERE range > 5 GROUP BY 1 ORDER BY 1";
    static final String ANSWER = "166830";

    private FirstAnswer() {}

    public static void main(String[] arguments) throws SQLException {
        try (Connection connection = DriverManager.getConnection(arguments[0]);
                ResultSet rows = connection.createStatement().executeQuery(QUERY)) {
            rows.next();
            System.out.println(rows.getLong(2));
        }
    }
}

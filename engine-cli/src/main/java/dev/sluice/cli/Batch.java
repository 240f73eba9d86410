package dev.sluice.cli;

import dev.sluice.sql.Script;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.Writer;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;

/** Runs a script and prints nothing but its results. It stops at the first statement that fails. */
record Batch(Connection connection, Format format, Writer out, PrintWriter errors) {
    /** Whether every statement succeeded. */
    boolean run(String script) throws IOException {
        String separator = "";
        for (Script.Piece piece : Script.split(script).all()) {
            try (Statement statement = connection.createStatement()) {
                if (statement.execute(piece.text())) {
                    format.print(statement.getResultSet(), out.append(separator));
                    // Without a blank line, Markdown would read the next table as more rows of this one.
                    separator = format == Format.MARKDOWN ? "\n" : "";
                }
            } catch (SQLException e) {
                out.flush();
                errors.println(ErrorText.of(e, script, piece.offset()));
                return false;
            }
        }
        return true;
    }
}

package dev.sluice.cli;

import java.io.IOException;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;

/** Writes the rows of one result in one format. */
interface Printer {
    /** What a format needs to know of a column. */
    record Column(String name, boolean numeric) {}

    default void start() throws IOException {}

    /** Writes the row that the result is on. */
    void row(ResultSet rows) throws SQLException, IOException;

    default void finish() throws IOException {}

    static List<Column> columnsOf(ResultSet rows) throws SQLException {
        ResultSetMetaData description = rows.getMetaData();
        List<Column> columns = new ArrayList<>();
        for (int i = 1; i <= description.getColumnCount(); i++) {
            columns.add(new Column(description.getColumnLabel(i), description.isSigned(i)));
        }
        return columns;
    }
}

package dev.sluice.cli;

import dev.sluice.spi.column.Column;
import dev.sluice.text.Texts;
import java.io.IOException;
import java.io.Writer;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;

/** A table in GitHub's Markdown. Values are escaped, so that they render as the text that they are. */
record MarkdownPrinter(List<Column> columns, Writer out) implements Printer {
    private static final Pattern MARKUP = Pattern.compile("[\\\\|*`\\[\\]<>&~$]|(?<![\\p{L}\\d])_|_(?![\\p{L}\\d])");

    @Override
    public void start() throws IOException {
        for (Column column : columns) {
            cell(column.name());
        }
        out.write("|\n");
        for (Column column : columns) {
            out.write(column.numeric() ? "| ---: " : "| --- ");
        }
        out.write("|\n");
    }

    @Override
    public void row(ResultSet rows) throws SQLException, IOException {
        for (int i = 1; i <= columns.size(); i++) {
            cell(Objects.requireNonNullElse(rows.getString(i), "NULL"));
        }
        out.write("|\n");
    }

    private void cell(String value) throws IOException {
        out.append("| ")
                .append(Texts.printable(
                        MARKUP.matcher(value).replaceAll("\\\\$0").replace("\n", "<br>")))
                .append(' ');
    }
}

package dev.sluice.cli;

import com.google.common.base.Suppliers;
import dev.sluice.spi.column.Column;
import dev.sluice.text.Texts;
import java.io.IOException;
import java.io.Writer;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Comma-separated values with a header. NULL is an empty field and the empty string a quoted one, as they are read. */
final class CsvPrinter implements Printer {
    private final List<Column> columns;
    private final Writer out;
    private final Supplier<Boolean> toTerminal = Suppliers.memoize(Terminals::isOutput);
    private final StringBuilder line = new StringBuilder();

    CsvPrinter(List<Column> columns, Writer out) {
        this.columns = columns;
        this.out = out;
    }

    @Override
    public void start() throws IOException {
        for (Column column : columns) {
            field(column.name());
        }
        endLine();
    }

    @Override
    public void row(ResultSet rows) throws SQLException, IOException {
        for (int i = 1; i <= columns.size(); i++) {
            field(rows.getString(i));
        }
        endLine();
    }

    private void field(@Nullable String value) {
        if (value != null) {
            boolean quoted = value.isEmpty();
            boolean control = false;
            for (int i = 0; i < value.length(); i++) {
                char character = value.charAt(i);
                quoted |= character == ',' || character == '"' || character == '\n' || character == '\r';
                control |= Texts.isControl(character);
            }
            String text = control && toTerminal.get() ? Texts.printable(value) : value;
            line.append(quoted ? '"' + text.replace("\"", "\"\"") + '"' : text);
        }
        line.append(',');
    }

    private void endLine() throws IOException {
        line.setCharAt(line.length() - 1, '\n');
        out.append(line);
        line.setLength(0);
    }
}

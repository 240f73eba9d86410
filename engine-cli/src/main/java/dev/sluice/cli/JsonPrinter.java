package dev.sluice.cli;

import dev.sluice.spi.Row;
import dev.sluice.spi.column.Column;
import dev.sluice.spi.type.Field;
import dev.sluice.text.Texts;
import java.io.IOException;
import java.io.Writer;
import java.math.BigDecimal;
import java.sql.Array;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** An object for each row, one to a line. Numbers and booleans are bare, nested values nest, and the rest are strings. */
final class JsonPrinter implements Printer {
    private final List<String> keys = new ArrayList<>();
    private final Writer out;
    private final StringBuilder line = new StringBuilder();

    JsonPrinter(List<Column> columns, Writer out) {
        this.out = out;
        Set<String> taken = new HashSet<>();
        for (Column column : columns) {
            // Most readers of JSON would keep only one of two equal keys.
            String key = column.name();
            for (int copy = 2; !taken.add(key); copy++) {
                key = column.name() + "_" + copy;
            }
            keys.add(key);
        }
    }

    @Override
    public void row(ResultSet rows) throws SQLException, IOException {
        line.setLength(0);
        line.append('{');
        for (int i = 0; i < keys.size(); i++) {
            member(i, keys.get(i));
            value(rows, i + 1);
        }
        out.append(line.append("}\n"));
    }

    private void value(ResultSet rows, int column) throws SQLException {
        Object value = rows.getObject(column);
        if (value instanceof Array array) {
            line.append('[');
            try (ResultSet elements = array.getResultSet()) {
                while (elements.next()) {
                    line.append(elements.isFirst() ? "" : ",");
                    value(elements, 2);
                }
            }
            line.append(']');
        } else {
            write(
                    value == null
                                    || value instanceof Number
                                    || value instanceof Boolean
                                    || value instanceof Map
                                    || value instanceof Row
                            ? value
                            : rows.getString(column));
        }
    }

    private void write(@Nullable Object value) {
        if (value instanceof List<?> list) {
            line.append('[');
            for (int i = 0; i < list.size(); i++) {
                line.append(i == 0 ? "" : ",");
                write(list.get(i));
            }
            line.append(']');
        } else if (value instanceof Map<?, ?> map) {
            object(map.keySet().stream().map(JsonPrinter::text).toList(), new ArrayList<>(map.values()));
        } else if (value instanceof Row row) {
            List<String> names = row.schema().stream().map(Field::name).toList();
            if (names.contains("")) {
                write(row.values());
            } else {
                object(names, row.values());
            }
        } else if (value == null
                || value instanceof Boolean
                || (value instanceof Number number && Double.isFinite(number.doubleValue()))) {
            line.append(text(value));
        } else {
            string(text(value));
        }
    }

    private void object(List<String> names, List<?> values) {
        line.append('{');
        for (int i = 0; i < names.size(); i++) {
            member(i, names.get(i));
            write(values.get(i));
        }
        line.append('}');
    }

    private void member(int index, String name) {
        line.append(index == 0 ? "" : ",");
        string(name);
        line.append(':');
    }

    private void string(String text) {
        line.append('"')
                .append(Texts.printable(text.replace("\\", "\\\\").replace("\"", "\\\"")))
                .append('"');
    }

    private static String text(@Nullable Object value) {
        return value instanceof BigDecimal decimal
                ? decimal.toPlainString()
                : value instanceof byte[] bytes ? HexFormat.of().formatHex(bytes) : String.valueOf(value);
    }
}

package dev.sluice.cli;

import dev.sluice.spi.column.Column;
import java.io.IOException;
import java.io.Writer;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** Aligned columns in a frame. Widths are taken from a block of rows at a time, and only ever grow. */
final class TablePrinter implements Printer {
    private static final int BLOCK_ROWS = 1_000;

    /** A longer value sticks out of its column, so that it does not pad every other row to its length. */
    private static final int WIDEST = 400;

    private final List<Column> columns;
    private final Writer out;
    private final int[] widths;
    private final List<List<String>> header = new ArrayList<>();
    private final List<List<List<String>>> block = new ArrayList<>();
    private boolean started;

    TablePrinter(List<Column> columns, Writer out) {
        this.columns = columns;
        this.out = out;
        this.widths = new int[columns.size()];
    }

    @Override
    public void start() {
        for (Column column : columns) {
            header.add(cell(header.size(), column.name()));
        }
    }

    @Override
    public void row(ResultSet rows) throws SQLException, IOException {
        List<List<String>> cells = new ArrayList<>(widths.length);
        for (int i = 0; i < widths.length; i++) {
            cells.add(cell(i, Objects.requireNonNullElse(rows.getString(i + 1), "NULL")));
        }
        block.add(cells);
        if (block.size() == BLOCK_ROWS) {
            writeBlock();
        }
    }

    @Override
    public void finish() throws IOException {
        writeBlock();
        rule('└', '┴', '┘');
    }

    /** The lines of a value. */
    private List<String> cell(int column, String value) {
        List<String> lines = new ArrayList<>(1);
        for (String raw : value.split("\n", -1)) {
            String line = Texts.printable(raw);
            widths[column] = Math.max(widths[column], Math.min(WIDEST, Texts.width(line)));
            lines.add(line);
        }
        return lines;
    }

    private void writeBlock() throws IOException {
        if (!started) {
            started = true;
            rule('┌', '┬', '┐');
            write(header);
            rule('├', '┼', '┤');
        }
        for (List<List<String>> row : block) {
            write(row);
        }
        block.clear();
        out.flush();
    }

    private void write(List<List<String>> cells) throws IOException {
        int height = 1;
        for (List<String> cell : cells) {
            height = Math.max(height, cell.size());
        }
        StringBuilder text = new StringBuilder();
        for (int line = 0; line < height; line++) {
            for (int i = 0; i < widths.length; i++) {
                String value = line < cells.get(i).size() ? cells.get(i).get(line) : "";
                String padding = " ".repeat(Math.max(0, widths[i] - Texts.width(value)));
                boolean right = columns.get(i).numeric();
                text.append("│ ")
                        .append(right ? padding : value)
                        .append(right ? value : padding)
                        .append(' ');
            }
            text.append("│\n");
        }
        out.append(text);
    }

    private void rule(char left, char middle, char right) throws IOException {
        for (int i = 0; i < widths.length; i++) {
            out.append(i == 0 ? left : middle).append("─".repeat(widths[i] + 2));
        }
        out.append(right).append('\n');
    }
}

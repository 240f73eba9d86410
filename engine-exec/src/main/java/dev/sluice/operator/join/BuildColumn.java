package dev.sluice.operator.join;

import dev.sluice.spi.column.Column;
import dev.sluice.spi.column.ConstantColumn;
import dev.sluice.spi.column.FlatColumn;
import dev.sluice.vector.Gatherer;

/** One column of a join's table. */
interface BuildColumn {
    /** A reader for one thread. */
    Reader newReader();

    long retainedBytes();

    /** Gathers rows into arrays that it reuses. */
    @FunctionalInterface
    interface Reader {
        Column gather(int[] rows, int count);
    }

    /** A column with arrays of its own. */
    record Whole(Column column) implements BuildColumn {
        @Override
        public Reader newReader() {
            if (column.size() == 1) {
                FlatColumn only = column.flat();
                return (rows, count) -> new ConstantColumn(only, count);
            }
            Gatherer gatherer = new Gatherer();
            return (rows, count) -> gatherer.gather(column, rows, count);
        }

        @Override
        public long retainedBytes() {
            return column.retainedBytes();
        }
    }
}

package dev.sluice.source.memory;

import dev.sluice.spi.column.Column;
import dev.sluice.spi.column.DictionaryColumn;
import dev.sluice.spi.column.Selection;

/** Strings as codes of the table's dictionary. */
record CodedStrings(Offsets codes) implements StoredColumn {
    @Override
    public Column read(int first, Selection rows, ReadBuffers buffers) {
        return new DictionaryColumn(buffers.dictionary, true, codes.read(first, rows, buffers.ints), rows.count());
    }

    @Override
    public long retainedBytes() {
        return codes.retainedBytes();
    }
}

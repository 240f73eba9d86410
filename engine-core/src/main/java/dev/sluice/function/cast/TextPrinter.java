package dev.sluice.function.cast;

import dev.sluice.function.ColumnFunction;
import dev.sluice.spi.column.Column;
import dev.sluice.spi.column.FlatColumn;
import dev.sluice.spi.column.LongColumn;
import dev.sluice.spi.column.Page;
import dev.sluice.spi.type.DecimalType;
import dev.sluice.spi.type.SimpleType;
import dev.sluice.spi.type.Type;
import dev.sluice.value.ByteOutput;
import dev.sluice.value.Coercions;
import dev.sluice.value.QuickText;
import dev.sluice.value.ValuePrinter;
import java.time.ZoneId;
import java.util.List;

/** A cast of a page to VARCHAR, into one reused buffer. */
public final class TextPrinter implements ColumnFunction.Body {
    private final ByteOutput text = new ByteOutput();
    private final Type type;
    private final ZoneId zone;

    public TextPrinter(Type type, ZoneId zone) {
        this.type = type;
        this.zone = zone;
    }

    @Override
    public Column apply(Page page, List<ColumnFunction.BoundLambda> lambdas) {
        FlatColumn values = page.column(0).flat();
        if (values instanceof LongColumn longs && (SimpleType.isInteger(type) || type instanceof DecimalType)) {
            int scale = Coercions.asDecimal(type).scale();
            return text.column(values, row -> QuickText.appendNumber(text, longs.values()[row], scale));
        }
        return text.column(values, row -> ValuePrinter.append(text, type, values, row, zone));
    }
}

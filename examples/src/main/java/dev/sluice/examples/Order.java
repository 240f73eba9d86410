package dev.sluice.examples;

import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.List;

/** An order, as the application has it anyway. */
public record Order(long id, String customer, LocalDate placed, List<Line> lines) {
    /** So many units of a product, at a price each. */
    public record Line(String product, int units, BigDecimal price) {}
}

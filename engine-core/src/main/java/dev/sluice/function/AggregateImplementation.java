package dev.sluice.function;

import dev.sluice.spi.type.Type;
import java.util.function.Supplier;

/**
 * How one aggregate call is computed.
 *
 * @param stateType of the column in which partial results travel between threads, workers and spill files
 */
public record AggregateImplementation(Type stateType, Supplier<Accumulator> accumulators) {}

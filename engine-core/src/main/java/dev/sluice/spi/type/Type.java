package dev.sluice.spi.type;

/** A SQL type. Types are compared with {@code equals}, and {@code toString} gives the name as SQL writes it. */
public sealed interface Type permits SimpleType, DecimalType, TimestampType, ArrayType, MapType, RowType, FunctionType {
    /** How columns hold the values of this type. */
    Storage storage();
}

package dev.sluice.function;

/** Where a function may be called. */
public enum FunctionKind {
    SCALAR,
    /** Over the rows of a group, or of a window's frame. */
    AGGREGATE,
    /** Only with OVER. */
    WINDOW
}

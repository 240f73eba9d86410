package dev.sluice.sql.tree;

/** One key of an {@code ORDER BY}. */
public record SortItem(Term key, boolean descending, boolean nullsFirst) {}

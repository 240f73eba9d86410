package dev.sluice.sql.tree;

/** One name as it was spelled, without its quotes. */
public record Identifier(Location location, String text) {}

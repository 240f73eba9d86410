package dev.sluice.sql.tree;

import java.util.List;

/** Names joined by dots, such as {@code tpch.tiny.orders}. */
public record QualifiedName(Location location, List<String> parts) {
    public QualifiedName {
        parts = List.copyOf(parts);
        if (parts.isEmpty()) {
            throw new IllegalArgumentException("A name needs at least one part");
        }
    }

    public String last() {
        return parts.get(parts.size() - 1);
    }

    @Override
    public String toString() {
        return String.join(".", parts);
    }
}

package dev.sluice;

/**
 * Brings functions and connectors to a process that has no code of its own to register them, such as {@code sluice worker}.
 * Name the implementation in {@code META-INF/services/dev.sluice.Plugin}, and put its jar on the class path.
 */
@FunctionalInterface
public interface Plugin {
    /** Called once, before the engine or worker starts. */
    void configure(Engine.Builder builder);
}

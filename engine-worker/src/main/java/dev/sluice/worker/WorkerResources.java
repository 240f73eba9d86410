package dev.sluice.worker;

import dev.sluice.function.Implementations;
import dev.sluice.memory.MemoryBudget;
import dev.sluice.memory.SpillSpace;

/** What a worker's tasks draw on. */
public record WorkerResources(int threads, Implementations functions, MemoryBudget memory, SpillSpace spillSpace) {}

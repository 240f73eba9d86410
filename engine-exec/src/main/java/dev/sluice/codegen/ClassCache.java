package dev.sluice.codegen;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;

/** The generated classes of the JVM by their shape. The least recently used are dropped, and can then be unloaded. */
public final class ClassCache {
    private static final int CAPACITY = 2048;
    private static final AtomicLong HITS = new AtomicLong();
    private static final AtomicLong MISSES = new AtomicLong();
    /** Guarded by itself. */
    private static final Map<Object, Object> INSTANCES = new LinkedHashMap<>(64, 0.75f, true);

    private ClassCache() {}

    /** The one instance of the class with this shape. Generated classes have no state, so threads can share it. */
    public static <T> T get(Object shape, Class<T> type, Supplier<T> generator) {
        synchronized (INSTANCES) {
            Object known = INSTANCES.get(shape);
            if (known != null) {
                HITS.incrementAndGet();
                return type.cast(known);
            }
        }
        MISSES.incrementAndGet();
        T generated = generator.get();
        synchronized (INSTANCES) {
            Object instance = INSTANCES.computeIfAbsent(shape, absent -> generated);
            if (INSTANCES.size() > CAPACITY) {
                INSTANCES.remove(INSTANCES.keySet().iterator().next());
            }
            return type.cast(instance);
        }
    }

    public static int size() {
        synchronized (INSTANCES) {
            return INSTANCES.size();
        }
    }

    public static long hits() {
        return HITS.get();
    }

    public static long misses() {
        return MISSES.get();
    }
}

package dev.sluice.jdbc;

import dev.sluice.Engine;
import dev.sluice.jdbc.connection.EngineDataSource;
import java.sql.Connection;
import java.util.HashMap;
import java.util.Map;

/** The engines that connections have opened by name, each alive while it has a connection. */
final class SharedEngines {
    // Guarded by itself.
    private static final Map<String, Shared> ENGINES = new HashMap<>();

    private SharedEngines() {}

    private static final class Shared {
        final Engine engine;
        final Map<String, String> options;
        int connections;

        Shared(ConnectionUrl url) {
            this.engine = url.startEngine();
            this.options = url.engineOptions();
        }
    }

    static Connection connect(ConnectionUrl url) {
        String name = url.engineName();
        if (name == null) {
            Engine engine = url.startEngine();
            return open(engine, url, engine::close);
        }
        synchronized (ENGINES) {
            Shared shared = ENGINES.computeIfAbsent(name, key -> new Shared(url));
            if (!shared.options.entrySet().containsAll(url.engineOptions().entrySet())) {
                throw new IllegalArgumentException(
                        "The engine " + name + " is already running with other options: " + shared.options);
            }
            shared.connections++;
            return open(shared.engine, url, () -> release(name, shared));
        }
    }

    private static Connection open(Engine engine, ConnectionUrl url, Runnable onClose) {
        return ((EngineDataSource) engine.dataSource()).open(url.settings(), url.text(), onClose);
    }

    private static void release(String name, Shared shared) {
        synchronized (ENGINES) {
            if (--shared.connections > 0) {
                return;
            }
            ENGINES.remove(name);
        }
        shared.engine.close();
    }
}

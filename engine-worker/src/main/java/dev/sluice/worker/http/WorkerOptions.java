package dev.sluice.worker.http;

import dev.sluice.catalog.Catalog;
import dev.sluice.protocol.http.Secret;
import java.net.URI;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * How a worker takes part in a cluster.
 *
 * @param port 0 for any free one
 * @param advertised the URL by which others reach it, if that is not the one that it listens on
 * @param userFunctions the names of the functions that it has besides the built-in ones
 */
public record WorkerOptions(
        URI coordinator,
        Secret secret,
        String host,
        int port,
        @Nullable URI advertised,
        Catalog catalog,
        Set<String> userFunctions) {}

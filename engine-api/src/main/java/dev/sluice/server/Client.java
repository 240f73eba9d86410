package dev.sluice.server;

import com.google.common.base.Splitter;
import dev.sluice.protocol.http.Request;

/**
 * What the responses about a statement depend on in the request that posted it.
 *
 * @param baseUri by which the client reaches the server
 * @param exactIntervals whether it reads the fraction of an interval's seconds as one. Older clients take any digits there
 *     for a count of milliseconds
 */
record Client(String baseUri, boolean exactIntervals) {
    static Client of(Request request) {
        String capabilities = String.join(",", request.headers("X-Trino-Client-Capabilities"));
        return new Client(
                request.origin(),
                Splitter.on(',').trimResults().splitToList(capabilities).contains("PARAMETRIC_INTERVAL"));
    }
}

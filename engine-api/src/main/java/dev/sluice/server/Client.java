package dev.sluice.server;

import com.google.common.base.Splitter;
import dev.sluice.protocol.http.Request;

/** The client of one statement: how it reaches the server, and what it can read. */
final class Client {
    private static final int MICROS_PER_MILLI = 1000;

    private final String baseUri;

    /** Older clients take any digits after the point of an interval's seconds for a count of milliseconds. */
    private final boolean readsMicroseconds;

    private volatile boolean cutInterval;

    Client(Request request) {
        String capabilities = String.join(",", request.headers("X-Trino-Client-Capabilities"));
        baseUri = request.origin();
        readsMicroseconds =
                Splitter.on(',').trimResults().splitToList(capabilities).contains("PARAMETRIC_INTERVAL");
    }

    String baseUri() {
        return baseUri;
    }

    /** As much of an interval as the client can read. */
    long readable(long micros) {
        if (readsMicroseconds || micros % MICROS_PER_MILLI == 0) {
            return micros;
        }
        cutInterval = true;
        return micros - micros % MICROS_PER_MILLI;
    }

    /** Stays true for all later responses, since Trino's command line fails if the list of warnings shrinks. */
    boolean hasCutInterval() {
        return cutInterval;
    }
}

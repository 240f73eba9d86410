package dev.sluice.server;

import java.util.LinkedHashMap;
import java.util.Map;
import dev.sluice.protocol.http.Request;
import java.net.URLDecoder;
import java.net.URLEncoder;
import static java.nio.charset.StandardCharsets.UTF_8;
import static com.google.common.base.Preconditions.checkArgument;

/** The protocol's headers that hold lists of URL-encoded {@code name=value} pairs. */
final class Headers {
    private Headers() {}

    static Map<String, String> pairs(Request request, String header) {
        Map<String, String> pairs = new LinkedHashMap<>();
        for (String line : request.headers(header)) {
            for (String pair : Splitter.on(',').trimResults().omitEmptyStrings().split(line)) {
                int equals = pair.indexOf('=');
                checkArgument(equals > 0, "The header %s must hold name=value pairs", header);
                pairs.put(decode(pair.substring(0, equals), header), decode(pair.substring(equals + 1), header));
            }
        }
        return pairs;
    }

    static String pair(String name, String value) {
        return encode(name) + "=" + encode(value);
    }

    static String encode(String text) {
        return URLEncoder.encode(text, UTF_8);
    }

    /** The decoder's own message would repeat a part of the text, which may be a token. */
    private static String decode(String text, String header) {
        try {
            return URLDecoder.decode(text, UTF_8);
        } catch (IllegalArgumentException e) {
            throw new IllegalArgumentException("The header " + header + " is not URL-encoded");
        }
    }
}

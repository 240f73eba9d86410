package dev.sluice.server;

import static com.google.common.base.Preconditions.checkArgument;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import dev.sluice.protocol.http.Request;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.util.LinkedHashMap;
import java.util.Map;

/** The protocol's headers that hold lists of URL-encoded {@code name=value} pairs. */
final class Headers {
    private static final String ESCAPED = "url-encoded:";

    private Headers() {}

    /** Clients refuse to carry a setting's value unless it is ASCII, even though they encode it. */
    static String toAscii(String value) {
        return CharMatcher.ascii().matchesAllOf(value) && !value.startsWith(ESCAPED) ? value : ESCAPED + encode(value);
    }

    static String fromAscii(String value) {
        return value.startsWith(ESCAPED) ? URLDecoder.decode(value.substring(ESCAPED.length()), UTF_8) : value;
    }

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

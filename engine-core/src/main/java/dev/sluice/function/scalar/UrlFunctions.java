package dev.sluice.function.scalar;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sluice.function.Scalar;
import dev.sluice.function.value.Failures;
import dev.sluice.spi.type.Slice;
import dev.sluice.spi.type.Slices;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The parts of URLs. They are NULL for text that is no URL, and empty where a URL lacks them. */
public final class UrlFunctions {
    private UrlFunctions() {}

    @Scalar(value = "url_extract_protocol(varchar) -> varchar", safe = true, doc = "The scheme.")
    public static @Nullable Slice protocol(Slice url) {
        return part(url, URI::getScheme);
    }

    @Scalar(value = "url_extract_host(varchar) -> varchar", safe = true, doc = "The host.")
    public static @Nullable Slice host(Slice url) {
        return part(url, URI::getHost);
    }

    @Scalar(value = "url_extract_port(varchar) -> bigint", safe = true, doc = "The port, or NULL.")
    public static @Nullable Long port(Slice url) {
        URI parsed = parse(url);
        return parsed == null || parsed.getPort() < 0 ? null : (Long) (long) parsed.getPort();
    }

    @Scalar(value = "url_extract_path(varchar) -> varchar", safe = true, doc = "The path.")
    public static @Nullable Slice path(Slice url) {
        return part(url, URI::getPath);
    }

    @Scalar(value = "url_extract_query(varchar) -> varchar", safe = true, doc = "What follows the `?`.")
    public static @Nullable Slice query(Slice url) {
        return part(url, URI::getQuery);
    }

    @Scalar(value = "url_extract_fragment(varchar) -> varchar", safe = true, doc = "What follows the `#`.")
    public static @Nullable Slice fragment(Slice url) {
        return part(url, URI::getFragment);
    }

    @Scalar(
            value = "url_extract_parameter(varchar, varchar) -> varchar",
            doc = "The value of the first query parameter of that name, or NULL.")
    public static @Nullable Slice parameter(Slice url, Slice name) {
        Slice query = part(url, URI::getRawQuery);
        for (String parameter :
                query == null ? new String[0] : query.toStringUtf8().split("&")) {
            String[] pair = parameter.split("=", 2);
            if (decode(Slices.utf8Slice(pair[0])).equals(name)) {
                return decode(Slices.utf8Slice(pair.length > 1 ? pair[1] : ""));
            }
        }
        return null;
    }

    @Scalar(value = "url_encode(varchar) -> varchar", safe = true, doc = "Escapes a string for use in a query.")
    public static Slice encode(Slice text) {
        return Slices.utf8Slice(URLEncoder.encode(text.toStringUtf8(), UTF_8));
    }

    @Scalar(value = "url_decode(varchar) -> varchar", doc = "The inverse of `url_encode`.")
    public static Slice decode(Slice text) {
        try {
            return Slices.utf8Slice(URLDecoder.decode(text.toStringUtf8(), UTF_8));
        } catch (IllegalArgumentException e) {
            throw Failures.invalidArgument(
                    Failures.quote(text.toStringUtf8()) + " has a % without two hexadecimal digits");
        }
    }

    private static @Nullable Slice part(Slice url, Function<URI, @Nullable String> part) {
        URI parsed = parse(url);
        return parsed == null ? null : Slices.utf8Slice(Objects.requireNonNullElse(part.apply(parsed), ""));
    }

    private static @Nullable URI parse(Slice url) {
        try {
            return new URI(url.toStringUtf8());
        } catch (URISyntaxException e) {
            return null;
        }
    }
}

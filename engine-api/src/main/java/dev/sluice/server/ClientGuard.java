package dev.sluice.server;

import java.util.Base64;
import dev.sluice.protocol.http.Guard;
import org.jspecify.annotations.Nullable;
import dev.sluice.protocol.http.Request;
import dev.sluice.protocol.http.Response;
import dev.sluice.protocol.http.Secret;
import java.util.stream.Stream;

/** Admits a client that proves the token, unless a web page of another origin sent it. */
public record ClientGuard(Secret token) implements Guard {
    private static final String BEARER = "Bearer ";
    private static final String BASIC = "Basic ";

    /** For what needs no token: pages without data, and URLs that cannot be guessed. */
    public static final Guard SAME_ORIGIN = request -> {
        String origin = request.header("Origin");
        String own = (request.isSecure() ? "https://" : "http://") + request.header("Host");
        return origin == null || origin.equalsIgnoreCase(own) ? null : Response.text(403, "Requests from other web origins are refused");
    };

    @Override
    public @Nullable Response refusal(Request request) {
        Response foreign = SAME_ORIGIN.refusal(request);
        if (foreign != null || offeredTokens(request).anyMatch(token::matches)) {
            return foreign;
        }
        return Response.text(401, "The token is missing or wrong. Give it as the extra credential 'token', or under TLS as a password or access token")
                .with("WWW-Authenticate", "Bearer realm=\"Sluice\"");
    }

    private static Stream<String> offeredTokens(Request request) {
        Stream<String> extra = Stream.ofNullable(Headers.pairs(request, "X-Trino-Extra-Credential").get("token"));
        String authorization = request.header("Authorization");
        if (authorization != null && authorization.startsWith(BEARER)) {
            return Stream.concat(extra, Stream.of(authorization.substring(BEARER.length())));
        }
        if (authorization != null && authorization.startsWith(BASIC)) {
            // Trino's clients encode a password as ISO 8859-1.
            String userAndPassword = new String(Base64.getDecoder().decode(authorization.substring(BASIC.length())), StandardCharsets.ISO_8859_1);
            return Stream.concat(extra, Stream.of(userAndPassword.substring(userAndPassword.indexOf(':') + 1)));
        }
        return extra;
    }
}

package io.sluice.gateway.access;

import static java.nio.charset.StandardCharsets.UTF_8;

import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.util.Assert;

/**
 * How tokens are checked.
 *
 * @param secret its UTF-8 bytes sign tokens with HS256
 */
@ConfigurationProperties("sluice.jwt")
record JwtSettings(@Nullable String secret) {
    private static final int SHORTEST_SECRET = 32;

    // Checked by hand, since a failed constraint would print the value.
    JwtSettings {
        Assert.isTrue(
                secret != null && secret.getBytes(UTF_8).length >= SHORTEST_SECRET,
                "sluice.jwt.secret must have at least " + SHORTEST_SECRET + " bytes");
    }

    @Override
    public String toString() {
        return "JwtSettings[]";
    }
}

package io.sluice.gateway.access;

import static java.nio.charset.StandardCharsets.UTF_8;

import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.util.Assert;

/**
 * How tokens are checked. At least one of {@code secret} and {@code issuer} is needed.
 *
 * @param secret its UTF-8 bytes sign tokens with HS256
 * @param issuer an OpenID Connect issuer, exactly as its tokens' {@code iss} names it
 * @param jwkSetUri where its keys are, if not where its discovery document says
 * @param audience what each token's {@code aud} must hold. An issuer signs for other services too, so it needs one.
 * @param tenantClaim a claim's name, or a path such as {@code organization.id}; so are the other two
 */
@ConfigurationProperties("sluice.jwt")
record JwtSettings(
        @DefaultValue("") String secret,
        @DefaultValue("") String issuer,
        @DefaultValue("") String jwkSetUri,
        @DefaultValue("") String audience,
        @DefaultValue("tenant") String tenantClaim,
        @DefaultValue("sub") String userClaim,
        @DefaultValue("scope") String scopeClaim) {
    private static final int SHORTEST_SECRET = 32;

    // Checked by hand, since a failed constraint would print the value.
    JwtSettings {
        Assert.isTrue(!secret.isEmpty() || !issuer.isEmpty(), "sluice.jwt.secret or sluice.jwt.issuer must be set");
        Assert.isTrue(
                secret.isEmpty() || secret.getBytes(UTF_8).length >= SHORTEST_SECRET,
                "sluice.jwt.secret must have at least " + SHORTEST_SECRET + " bytes");
        Assert.isTrue(
                issuer.isEmpty() || !audience.isBlank(),
                "sluice.jwt.issuer needs sluice.jwt.audience, or tokens meant for other services would pass");
        Assert.isTrue(jwkSetUri.isEmpty() || !issuer.isEmpty(), "sluice.jwt.jwk-set-uri needs sluice.jwt.issuer");
        Assert.isTrue(
                issuer.isEmpty() || (jwkSetUri.isEmpty() ? issuer : jwkSetUri).matches("https?://[^\\s/]+\\S*"),
                "sluice.jwt.issuer, or else sluice.jwt.jwk-set-uri, must be a URL such as https://login.example.com");
    }

    @Override
    public String toString() {
        return "JwtSettings[" + issuer + "]";
    }
}

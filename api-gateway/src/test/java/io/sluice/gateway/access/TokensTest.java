package io.sluice.gateway.access;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.JOSEObjectType;
import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.JWSHeader;
import com.nimbusds.jose.JWSObject;
import com.nimbusds.jose.JWSSigner;
import com.nimbusds.jose.Payload;
import com.nimbusds.jose.PlainObject;
import com.nimbusds.jose.crypto.ECDSASigner;
import com.nimbusds.jose.crypto.MACSigner;
import com.nimbusds.jose.crypto.RSASSASigner;
import com.nimbusds.jose.jwk.Curve;
import com.nimbusds.jose.jwk.ECKey;
import com.nimbusds.jose.jwk.JWK;
import com.nimbusds.jose.jwk.JWKSet;
import com.nimbusds.jose.jwk.RSAKey;
import com.nimbusds.jose.jwk.gen.ECKeyGenerator;
import com.nimbusds.jose.jwk.gen.RSAKeyGenerator;
import com.sun.net.httpserver.HttpServer;
import io.sluice.common.api.Caller;
import io.sluice.common.json.Json;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.boot.context.properties.source.MapConfigurationPropertySource;
import org.springframework.security.oauth2.jwt.BadJwtException;
import org.springframework.security.oauth2.jwt.JwtValidationException;

/** Against an issuer that this test runs. */
class TokensTest {
    private static final String SECRET = "s".repeat(32);

    private final AtomicInteger fetches = new AtomicInteger();
    private volatile JWK published;
    private volatile boolean isUp = true;
    private HttpServer server;
    private String issuer;
    private RSAKey key;

    @BeforeEach
    void startIssuer() throws Exception {
        key = new RSAKeyGenerator(2048).keyID("first").generate();
        published = key;
        server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        issuer = "http://127.0.0.1:" + server.getAddress().getPort() + "/realm/";
        serve(
                "/realm/.well-known/openid-configuration",
                () -> Json.write(Map.of("issuer", issuer, "jwks_uri", issuer + "keys")));
        serve("/realm/keys", () -> {
            fetches.incrementAndGet();
            return new JWKSet(published).toString();
        });
        server.start();
    }

    @AfterEach
    void stopIssuer() {
        server.stop(0);
    }

    @Test
    void readsTheCallerFromTheClaimsThatTheSettingsName() throws JOSEException {
        JwtSettings settings = settings(Map.of(
                "tenant-claim", "organization.id", "user-claim", "https://example.com/user", "scope-claim", "roles"));
        String token = issued(Map.of(
                "organization",
                Map.of("id", 42),
                "https://example.com/user",
                "ann",
                "roles",
                List.of("finance", "pii"),
                "scope",
                "operator"));

        Caller caller = new Callers(settings).of(tokens(settings).decode(token));

        assertThat(caller.tenant()).isEqualTo("42");
        assertThat(caller.user()).isEqualTo("ann");
        assertThat(caller.scopes()).containsExactlyInAnyOrder("finance", "pii");
    }

    @Test
    void refusesWhatIsMeantForAnotherServiceOrTime() {
        Tokens tokens = tokens(settings(Map.of()));
        long now = Instant.now().getEpochSecond();
        for (Map<String, Object> claims : List.<Map<String, Object>>of(
                Map.of("aud", "billing"),
                Map.of("iss", issuer + "other"),
                Map.of("exp", now - 1),
                Map.of("nbf", now + 300),
                Map.of("tenant", " "))) {
            assertThatThrownBy(() -> tokens.decode(issued(claims)))
                    .as("%s", claims)
                    .isInstanceOf(JwtValidationException.class);
        }
    }

    @Test
    void allowsForAnIssuerWhoseClockIsAhead() throws JOSEException {
        assertThat(tokens(settings(Map.of()))
                        .decode(issued(Map.of("nbf", Instant.now().getEpochSecond() + 30)))
                        .getSubject())
                .isEqualTo("bob");
    }

    @Test
    void takesEachAlgorithmOnlyWithItsOwnKey() throws JOSEException {
        Tokens both = tokens(settings(Map.of("secret", SECRET)));
        String shared = signed(JWSAlgorithm.HS256, "first", new MACSigner(SECRET), Map.of());
        assertThat(both.decode(shared).getSubject()).isEqualTo("bob");
        assertThat(both.decode(issued(Map.of())).getSubject()).isEqualTo("bob");

        assertRefused(tokens(settings(Map.of())), shared);
        assertRefused(
                both,
                signed(
                        JWSAlgorithm.HS256,
                        "first",
                        new MACSigner(key.toPublicKey().getEncoded()),
                        Map.of()));
        assertRefused(
                both,
                signed(JWSAlgorithm.RS256, "first", new RSASSASigner(new RSAKeyGenerator(2048).generate()), Map.of()));
        assertRefused(both, new PlainObject(claims(Map.of())).serialize());
    }

    @Test
    void followsANewKeyButDoesNotAskForEveryUnknownOne() throws JOSEException {
        Tokens tokens = tokens(settings(Map.of()));
        tokens.decode(issued(Map.of()));
        ECKey next = new ECKeyGenerator(Curve.P_256).keyID("next").generate();
        published = next;

        assertThat(tokens.decode(signed(JWSAlgorithm.ES256, "next", new ECDSASigner(next), Map.of()))
                        .getSubject())
                .isEqualTo("bob");
        for (int i = 0; i < 20; i++) {
            assertRefused(tokens, signed(JWSAlgorithm.ES256, "unknown" + i, new ECDSASigner(next), Map.of()));
        }
        assertThat(fetches).hasValueLessThan(10);
    }

    @Test
    void anIssuerThatIsDownIsNoFaultOfTheTokenAndKnownKeysGoOn() throws JOSEException {
        isUp = false;
        Tokens tokens = tokens(settings(Map.of()));
        String token = issued(Map.of());
        assertThatThrownBy(() -> tokens.decode(token)).isInstanceOf(Tokens.IssuerUnavailable.class);

        isUp = true;
        tokens.decode(token);
        isUp = false;
        assertThat(tokens.decode(token).getSubject()).isEqualTo("bob");
    }

    @Test
    void refusesSettingsThatWouldLetStrangersIn() {
        assertThatThrownBy(() -> settings(Map.of("audience", "")))
                .rootCause()
                .hasMessageContaining("needs sluice.jwt.audience");
        assertThatThrownBy(() -> settings(Map.of("issuer", ""))).rootCause().hasMessageContaining("must be set");
        assertThatThrownBy(() -> settings(Map.of("secret", "hunter2")))
                .rootCause()
                .hasMessageContaining("32 bytes")
                .hasMessageNotContaining("hunter2");
    }

    private static void assertRefused(Tokens tokens, String token) {
        assertThatThrownBy(() -> tokens.decode(token)).isExactlyInstanceOf(BadJwtException.class);
    }

    private JwtSettings settings(Map<String, String> changes) {
        Map<String, String> all = new HashMap<>(Map.of("issuer", issuer, "audience", "sluice"));
        all.putAll(changes);
        return new Binder(new MapConfigurationPropertySource(all)).bindOrCreate("", JwtSettings.class);
    }

    private static Tokens tokens(JwtSettings settings) {
        return new Tokens(settings, new Callers(settings));
    }

    private String issued(Map<String, Object> changes) throws JOSEException {
        return signed(JWSAlgorithm.RS256, "first", new RSASSASigner(key), changes);
    }

    private String signed(JWSAlgorithm algorithm, String keyId, JWSSigner signer, Map<String, Object> changes)
            throws JOSEException {
        JWSObject token = new JWSObject(
                new JWSHeader.Builder(algorithm)
                        .keyID(keyId)
                        .type(new JOSEObjectType("at+jwt"))
                        .build(),
                claims(changes));
        token.sign(signer);
        return token.serialize();
    }

    private Payload claims(Map<String, Object> changes) {
        Map<String, Object> claims = new HashMap<>(Map.of(
                "iss",
                issuer,
                "aud",
                "sluice",
                "tenant",
                "1",
                "sub",
                "bob",
                "exp",
                Instant.now().getEpochSecond() + 600));
        claims.putAll(changes);
        return new Payload(claims);
    }

    private void serve(String path, Supplier<String> body) {
        server.createContext(path, exchange -> {
            try (exchange) {
                exchange.sendResponseHeaders(isUp ? 200 : 503, 0);
                exchange.getResponseBody().write(body.get().getBytes(UTF_8));
            }
        });
    }
}

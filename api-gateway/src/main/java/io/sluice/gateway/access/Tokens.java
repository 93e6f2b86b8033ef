package io.sluice.gateway.access;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jwt.SignedJWT;
import java.text.ParseException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import javax.crypto.spec.SecretKeySpec;
import org.jspecify.annotations.Nullable;
import org.springframework.security.oauth2.core.DelegatingOAuth2TokenValidator;
import org.springframework.security.oauth2.core.OAuth2Error;
import org.springframework.security.oauth2.core.OAuth2ErrorCodes;
import org.springframework.security.oauth2.core.OAuth2TokenValidator;
import org.springframework.security.oauth2.core.OAuth2TokenValidatorResult;
import org.springframework.security.oauth2.jose.jws.SignatureAlgorithm;
import org.springframework.security.oauth2.jwt.BadJwtException;
import org.springframework.security.oauth2.jwt.Jwt;
import org.springframework.security.oauth2.jwt.JwtAudienceValidator;
import org.springframework.security.oauth2.jwt.JwtDecoder;
import org.springframework.security.oauth2.jwt.JwtException;
import org.springframework.security.oauth2.jwt.JwtIssuerValidator;
import org.springframework.security.oauth2.jwt.JwtValidationException;
import org.springframework.security.oauth2.jwt.NimbusJwtDecoder;
import org.springframework.stereotype.Component;

/** Checks a token: HS256 against the shared secret alone, RSA and ECDSA against the issuer's keys alone. */
@Component
final class Tokens implements JwtDecoder {
    /** The token may be good, but its key cannot be had just now. */
    static final class IssuerUnavailable extends BadJwtException {
        IssuerUnavailable() {
            super("the issuer does not answer");
        }
    }

    /** An issuer's clock may be ahead of ours. A token's end gets no such allowance. */
    private static final Duration EARLY = Duration.ofMinutes(1);

    private final IssuerKeys keys;
    private final @Nullable JwtDecoder shared;
    private final @Nullable JwtDecoder issued;

    Tokens(JwtSettings settings, Callers callers) {
        List<OAuth2TokenValidator<Jwt>> checks = new ArrayList<>(List.of(Tokens::isCurrent, callers::validate));
        if (!settings.audience().isEmpty()) {
            checks.add(new JwtAudienceValidator(settings.audience()));
        }
        this.keys = new IssuerKeys(settings);
        this.shared = settings.secret().isEmpty()
                ? null
                : checking(
                        NimbusJwtDecoder.withSecretKey(
                                        new SecretKeySpec(settings.secret().getBytes(UTF_8), "HmacSHA256"))
                                .build(),
                        checks);
        checks.add(new JwtIssuerValidator(settings.issuer()));
        this.issued = settings.issuer().isEmpty()
                ? null
                : checking(
                        NimbusJwtDecoder.withJwkSource(keys.cached())
                                .jwsAlgorithms(all -> all.addAll(List.of(SignatureAlgorithm.values())))
                                .build(),
                        checks);
    }

    @Override
    public Jwt decode(String token) {
        JwtDecoder decoder = isSignedWithSecret(token) ? shared : issued;
        if (decoder == null) {
            throw new BadJwtException("no key is configured for this algorithm");
        }
        try {
            return decoder.decode(token);
        } catch (JwtValidationException e) {
            throw e;
        } catch (JwtException e) {
            throw isSignedWithSecret(token) || keys.answered()
                    ? new BadJwtException("wrongly signed", e)
                    : new IssuerUnavailable();
        }
    }

    private static boolean isSignedWithSecret(String token) {
        try {
            return JWSAlgorithm.Family.HMAC_SHA.contains(
                    SignedJWT.parse(token).getHeader().getAlgorithm());
        } catch (ParseException e) {
            throw new BadJwtException("not a signed token", e);
        }
    }

    private static OAuth2TokenValidatorResult isCurrent(Jwt token) {
        Instant now = Instant.now();
        Instant end = token.getExpiresAt();
        Instant start = token.getNotBefore();
        if (end != null && !end.isAfter(now)) {
            return refusal("it expired at " + end);
        }
        return start != null && start.isAfter(now.plus(EARLY))
                ? refusal("it is not valid before " + start)
                : OAuth2TokenValidatorResult.success();
    }

    private static OAuth2TokenValidatorResult refusal(String why) {
        return OAuth2TokenValidatorResult.failure(new OAuth2Error(OAuth2ErrorCodes.INVALID_TOKEN, why, null));
    }

    private static JwtDecoder checking(NimbusJwtDecoder decoder, List<OAuth2TokenValidator<Jwt>> checks) {
        decoder.setJwtValidator(new DelegatingOAuth2TokenValidator<>(List.copyOf(checks)));
        return decoder;
    }
}

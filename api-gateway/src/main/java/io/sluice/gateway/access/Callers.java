package io.sluice.gateway.access;

import static java.util.stream.Collectors.toSet;

import io.sluice.common.api.Caller;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.springframework.security.oauth2.core.OAuth2Error;
import org.springframework.security.oauth2.core.OAuth2ErrorCodes;
import org.springframework.security.oauth2.core.OAuth2TokenValidatorResult;
import org.springframework.security.oauth2.jwt.Jwt;
import org.springframework.stereotype.Component;

/** Reads the caller from a token whose signature holds. */
@Component
final class Callers {
    private static final Set<String> NOT_FOR_DATASETS = Set.of("exp", "iat", "nbf", "jti");
    private static final int LONGEST_TENANT = 128;
    private static final int LONGEST_USER = 255;

    private final JwtSettings settings;

    Callers(JwtSettings settings) {
        this.settings = settings;
    }

    Caller of(Jwt token) {
        Map<String, List<String>> claims = new TreeMap<>();
        token.getClaims().forEach((name, value) -> {
            List<String> values = texts(value);
            if (!NOT_FOR_DATASETS.contains(name) && !name.equals(settings.scopeClaim()) && !values.isEmpty()) {
                claims.put(name, values);
            }
        });
        Set<String> scopes = texts(claim(token, settings.scopeClaim())).stream()
                .flatMap(list -> Arrays.stream(list.split(" ")))
                .filter(scope -> !scope.isEmpty())
                .collect(toSet());
        return new Caller(
                texts(claim(token, settings.tenantClaim())).get(0),
                texts(claim(token, settings.userClaim())).get(0),
                scopes,
                claims);
    }

    OAuth2TokenValidatorResult validate(Jwt token) {
        if (isName(claim(token, settings.tenantClaim()), LONGEST_TENANT)
                && isName(claim(token, settings.userClaim()), LONGEST_USER)
                && token.getExpiresAt() != null) {
            return OAuth2TokenValidatorResult.success();
        }
        return OAuth2TokenValidatorResult.failure(new OAuth2Error(
                OAuth2ErrorCodes.INVALID_TOKEN,
                "it needs the claims " + settings.tenantClaim() + " (up to " + LONGEST_TENANT + " characters), "
                        + settings.userClaim() + " (up to " + LONGEST_USER + ") and exp",
                null));
    }

    /** A name may itself hold dots, as a URL does, so it is tried whole first. */
    private static @Nullable Object claim(Jwt token, String name) {
        if (token.hasClaim(name)) {
            return token.getClaim(name);
        }
        Object value = token.getClaims();
        for (String step : name.split("\\.")) {
            value = value instanceof Map<?, ?> members ? members.get(step) : null;
        }
        return value;
    }

    private static boolean isName(@Nullable Object claim, int longest) {
        return (claim instanceof String || claim instanceof Long)
                && !claim.toString().isBlank()
                && claim.toString().length() <= longest;
    }

    private static List<String> texts(@Nullable Object claim) {
        if (claim instanceof Collection<?> list) {
            return list.stream().flatMap(item -> texts(item).stream()).toList();
        }
        if (claim instanceof Boolean flag) {
            return List.of(flag ? "1" : "0");
        }
        return claim instanceof String || claim instanceof Number ? List.of(claim.toString()) : List.of();
    }
}

package io.sluice.gateway.page;

import java.time.Duration;
import java.util.List;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.web.cors.CorsConfiguration;
import org.springframework.web.cors.UrlBasedCorsConfigurationSource;

/** Which other sites' pages may call the API. No cookie is involved: each call carries its token. */
@Configuration(proxyBeanMethods = false)
class AllowedOrigins {
    @Bean
    UrlBasedCorsConfigurationSource corsConfigurationSource(PageSettings settings) {
        CorsConfiguration api = new CorsConfiguration();
        api.setAllowedOriginPatterns(settings.allowedOrigins());
        api.setAllowedMethods(List.of("GET", "POST", "PUT", "PATCH", "DELETE"));
        api.setAllowedHeaders(List.of("Authorization", "Content-Type", "Idempotency-Key"));
        api.setExposedHeaders(List.of("Location", "Retry-After", "Content-Disposition"));
        api.setMaxAge(Duration.ofHours(1));

        // The button's script is public. On a site that is not allowed it loads, and can say what is wrong.
        CorsConfiguration script = new CorsConfiguration();
        script.addAllowedOrigin(CorsConfiguration.ALL);
        script.addAllowedMethod("GET");

        UrlBasedCorsConfigurationSource source = new UrlBasedCorsConfigurationSource();
        source.registerCorsConfiguration("/v1/**", api);
        source.registerCorsConfiguration("/embed/**", script);
        return source;
    }
}

package io.sluice.common.registry;

import jakarta.validation.constraints.NotBlank;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.validation.annotation.Validated;

/**
 * How to reach the registry.
 *
 * @param token the secret that the services share
 */
@Validated
@ConfigurationProperties("sluice.registry")
public record RegistryAddress(
        @NotBlank String url, @NotBlank String token) {
    @Override
    public String toString() {
        return "RegistryAddress[" + url + "]";
    }
}

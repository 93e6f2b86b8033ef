package io.sluice.common.storage;

import jakarta.validation.constraints.NotBlank;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.validation.annotation.Validated;

/**
 * Where the bucket is.
 *
 * @param publicEndpoint the address that users' browsers reach, if it is not {@code endpoint}: a link signs its host
 */
@Validated
@ConfigurationProperties("sluice.storage")
public record StorageSettings(
        @NotBlank String endpoint,
        @Nullable String publicEndpoint,
        @DefaultValue("sluice") @NotBlank String bucket,
        @DefaultValue("us-east-1") @NotBlank String region,
        @NotBlank String accessKey,
        @NotBlank String secretKey) {

    /** The address in links. */
    public String linkEndpoint() {
        return publicEndpoint == null || publicEndpoint.isBlank() ? endpoint : publicEndpoint;
    }

    @Override
    public String toString() {
        return "StorageSettings[" + endpoint + "/" + bucket + "]";
    }
}

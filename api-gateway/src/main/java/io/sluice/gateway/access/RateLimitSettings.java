package io.sluice.gateway.access;

import jakarta.validation.constraints.Min;
import java.time.Duration;
import org.hibernate.validator.constraints.time.DurationMin;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.validation.annotation.Validated;

/**
 * @param requests how many one gateway answers for one tenant in each period; 0 for no limit. Too low, and a tenant's
 *     own scripts lock its users out; too high, and one tenant can keep the registry busy.
 */
@Validated
@ConfigurationProperties("sluice.rate-limit")
record RateLimitSettings(
        @DefaultValue("3000") @Min(0) int requests,
        @DefaultValue("10s") @DurationMin(seconds = 1) Duration period) {}

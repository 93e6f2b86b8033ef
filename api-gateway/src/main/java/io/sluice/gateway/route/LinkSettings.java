package io.sluice.gateway.route;

import java.time.Duration;
import org.hibernate.validator.constraints.time.DurationMax;
import org.hibernate.validator.constraints.time.DurationMin;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.validation.annotation.Validated;

/** @param lifetime how long a download can be started with a link; anyone who has it can, until then */
@Validated
@ConfigurationProperties("sluice.links")
record LinkSettings(
        @DefaultValue("5m") @DurationMin(seconds = 1) @DurationMax(days = 7)
        Duration lifetime) {}

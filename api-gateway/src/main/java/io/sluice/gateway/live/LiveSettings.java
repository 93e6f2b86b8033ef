package io.sluice.gateway.live;

import jakarta.validation.constraints.Min;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.validation.annotation.Validated;

/**
 * @param streams how many one gateway holds. Each takes a connection and its buffers: too near
 *     {@code server.tomcat.max-connections}, or too many for the heap, and they crowd out the rest of the API.
 * @param streamsPerTenant keeps one tenant from taking them all
 */
@Validated
@ConfigurationProperties("sluice.live")
record LiveSettings(
        @DefaultValue("4000") @Min(1) int streams,
        @DefaultValue("2000") @Min(1) int streamsPerTenant) {}

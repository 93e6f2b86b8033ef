package io.sluice.common.step;

import java.time.LocalDate;
import java.util.Set;

/**
 * A named bean to run for one tenant and one period, whose bounds are half-open.
 *
 * @param scopes those of the token that submitted the batch
 */
public record TaskletJob(
        String name, String period, LocalDate start, LocalDate end, String timeZone, Set<String> scopes)
        implements Job {}

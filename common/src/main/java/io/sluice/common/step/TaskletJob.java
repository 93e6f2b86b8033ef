package io.sluice.common.step;

import java.time.LocalDate;

/** A named bean to run for one tenant and one period, whose bounds are half-open. */
public record TaskletJob(String name, String period, LocalDate start, LocalDate end, String timeZone) implements Job {}

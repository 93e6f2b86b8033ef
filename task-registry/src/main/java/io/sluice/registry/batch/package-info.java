/**
 * Batches: ordered steps, fanned out over tenants as ordinary tasks. {@code BatchRequests} checks one,
 * {@code Enrolment} gives each tenant a run, {@code Feed} starts a few runs at a time, and {@code Advance} moves each
 * from one task to the next.
 */
@NullMarked
package io.sluice.registry.batch;

import org.jspecify.annotations.NullMarked;

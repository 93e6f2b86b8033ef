/** The routes of batches, schedules and webhook deliveries. */
@NullMarked
package io.sluice.gateway.batch;

import org.jspecify.annotations.NullMarked;

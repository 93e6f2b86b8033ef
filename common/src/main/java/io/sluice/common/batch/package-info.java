/** Batches, schedules and webhook deliveries, as clients send and see them. */
@NullMarked
package io.sluice.common.batch;

import org.jspecify.annotations.NullMarked;

/** Schedules: batches that start themselves, once for each period. */
@NullMarked
package io.sluice.registry.schedule;

import org.jspecify.annotations.NullMarked;

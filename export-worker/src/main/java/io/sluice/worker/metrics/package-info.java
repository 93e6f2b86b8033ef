/** What a worker tells Prometheus beside its counts of rows, bytes and pages, which are made where the work is. */
@NullMarked
package io.sluice.worker.metrics;

import org.jspecify.annotations.NullMarked;

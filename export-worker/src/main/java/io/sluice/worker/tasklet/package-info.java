/** Runs a batch's tasklets: the beans of extensions, and the queries that find its tenants. */
@NullMarked
package io.sluice.worker.tasklet;

import org.jspecify.annotations.NullMarked;

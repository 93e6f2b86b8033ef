/** Tells the operator's own backend that tasks and batches have ended. */
@NullMarked
package io.sluice.registry.webhook;

import org.jspecify.annotations.NullMarked;

/** The worker's slots: each takes a message, claims its step, keeps the lease and reports how it ended. */
@NullMarked
package io.sluice.worker.step;

import org.jspecify.annotations.NullMarked;

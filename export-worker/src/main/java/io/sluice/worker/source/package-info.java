/** The business databases: their pools, their sessions, and care for the replica. */
@NullMarked
package io.sluice.worker.source;

import org.jspecify.annotations.NullMarked;

/** The ways in which work ends early. */
@NullMarked
package io.sluice.worker.fault;

import org.jspecify.annotations.NullMarked;

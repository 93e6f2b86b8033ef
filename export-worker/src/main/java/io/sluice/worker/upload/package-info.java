/** A step's writes to the bucket. */
@NullMarked
package io.sluice.worker.upload;

import org.jspecify.annotations.NullMarked;

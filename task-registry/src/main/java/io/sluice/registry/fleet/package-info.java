/** The workers, and the datasets that they have announced. */
@NullMarked
package io.sluice.registry.fleet;

import org.jspecify.annotations.NullMarked;

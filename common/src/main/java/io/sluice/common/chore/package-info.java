/** Work that a service repeats by the clock. */
@NullMarked
package io.sluice.common.chore;

import org.jspecify.annotations.NullMarked;

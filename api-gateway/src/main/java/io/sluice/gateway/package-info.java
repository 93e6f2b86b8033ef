/** The gateway: the public API and the task centre. It holds no state and no SQL. */
@NullMarked
package io.sluice.gateway;

import org.jspecify.annotations.NullMarked;

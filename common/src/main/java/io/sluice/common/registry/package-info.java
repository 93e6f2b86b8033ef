/** The registry's routes, as interfaces that it implements and the other services call. */
@NullMarked
package io.sluice.common.registry;

import org.jspecify.annotations.NullMarked;

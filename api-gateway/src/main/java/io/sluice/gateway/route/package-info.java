/** The public routes. Each passes the caller on to the registry. */
@NullMarked
package io.sluice.gateway.route;

import org.jspecify.annotations.NullMarked;

/** The requests and responses of the public API, which the gateway passes to and from the registry. */
@NullMarked
package io.sluice.common.api;

import org.jspecify.annotations.NullMarked;

/** Steps and their leases. */
@NullMarked
package io.sluice.registry.step;

import org.jspecify.annotations.NullMarked;

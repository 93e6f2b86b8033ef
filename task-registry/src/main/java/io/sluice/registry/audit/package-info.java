/** Who did what, and the erasure of a tenant that has left. */
@NullMarked
package io.sluice.registry.audit;

import org.jspecify.annotations.NullMarked;

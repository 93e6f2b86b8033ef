/** What all of the registry's SQL shares. */
@NullMarked
package io.sluice.registry.store;

import org.jspecify.annotations.NullMarked;

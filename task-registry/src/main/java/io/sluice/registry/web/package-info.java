/** The registry's door: only the other services come in. */
@NullMarked
package io.sluice.registry.web;

import org.jspecify.annotations.NullMarked;

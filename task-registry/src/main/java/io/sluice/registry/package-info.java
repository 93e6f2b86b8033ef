/** The registry: the only owner of task state. */
@NullMarked
package io.sluice.registry;

import org.jspecify.annotations.NullMarked;

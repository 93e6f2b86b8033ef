/** Who is calling, and how much they may send. */
@NullMarked
package io.sluice.gateway.access;

import org.jspecify.annotations.NullMarked;

/** Refusals, as HTTP shows them. */
@NullMarked
package io.sluice.common.web;

import org.jspecify.annotations.NullMarked;

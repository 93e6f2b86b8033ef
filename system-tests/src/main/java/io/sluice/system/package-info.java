/** A whole cluster, its API and its results, as tests and benchmarks see them from outside. */
@NullMarked
package io.sluice.system;

import org.jspecify.annotations.NullMarked;

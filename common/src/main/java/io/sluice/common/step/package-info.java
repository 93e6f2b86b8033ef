/** What the registry and the workers tell each other about steps. */
@NullMarked
package io.sluice.common.step;

import org.jspecify.annotations.NullMarked;

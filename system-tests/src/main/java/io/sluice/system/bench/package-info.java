/** What {@code ./sluice bench NAME} runs. */
@NullMarked
package io.sluice.system.bench;

import org.jspecify.annotations.NullMarked;

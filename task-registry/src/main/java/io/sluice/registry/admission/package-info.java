/** Which step runs next. The backlog stays here, and a queue only ever holds what a free slot can take. */
@NullMarked
package io.sluice.registry.admission;

import org.jspecify.annotations.NullMarked;

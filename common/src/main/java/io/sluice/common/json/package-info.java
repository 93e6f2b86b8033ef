/** The one JSON dialect of the services. */
@NullMarked
package io.sluice.common.json;

import org.jspecify.annotations.NullMarked;

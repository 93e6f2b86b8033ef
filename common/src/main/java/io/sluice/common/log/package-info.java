/** What each log entry says about the work that it belongs to. */
@NullMarked
package io.sluice.common.log;

import org.jspecify.annotations.NullMarked;

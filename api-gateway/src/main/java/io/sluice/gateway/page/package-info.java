/** What browsers need: the task centre's security headers, and the origins that may embed the export button. */
@NullMarked
package io.sluice.gateway.page;

import org.jspecify.annotations.NullMarked;

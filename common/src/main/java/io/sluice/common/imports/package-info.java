/** What the services tell each other about an import. */
@NullMarked
package io.sluice.common.imports;

import org.jspecify.annotations.NullMarked;

/** What time ends: deadlines, results, old rows and stray objects. */
@NullMarked
package io.sluice.registry.retention;

import org.jspecify.annotations.NullMarked;

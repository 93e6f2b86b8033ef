/** What MySQL says about a query's tables and columns. Nothing here depends on the rows that they hold. */
@NullMarked
package io.sluice.worker.schema;

import org.jspecify.annotations.NullMarked;

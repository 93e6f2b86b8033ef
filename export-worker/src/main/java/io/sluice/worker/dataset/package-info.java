/** Dataset files: read, checked against the database, and kept up to date. */
@NullMarked
package io.sluice.worker.dataset;

import org.jspecify.annotations.NullMarked;

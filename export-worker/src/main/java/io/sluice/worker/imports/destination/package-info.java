/** Where an import's rows go: a dataset's {@code import} block, checked against its table. */
@NullMarked
package io.sluice.worker.imports.destination;

import org.jspecify.annotations.NullMarked;

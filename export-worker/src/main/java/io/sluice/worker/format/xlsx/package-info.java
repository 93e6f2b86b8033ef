/** Workbooks: what Excel can hold, and the two writers. */
@NullMarked
package io.sluice.worker.format.xlsx;

import org.jspecify.annotations.NullMarked;

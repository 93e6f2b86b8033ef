/** The workbooks that an import hands out: the template, and the rejected rows. */
@NullMarked
package io.sluice.worker.imports.workbook;

import org.jspecify.annotations.NullMarked;

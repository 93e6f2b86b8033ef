/** What an extension jar implements. Its classes are Spring beans, which a dataset file names. */
@NullMarked
package io.sluice.worker.extension;

import org.jspecify.annotations.NullMarked;

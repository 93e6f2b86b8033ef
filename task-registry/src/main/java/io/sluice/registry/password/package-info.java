/** Keeps an export's password, sealed, for as long as its task runs. */
@NullMarked
package io.sluice.registry.password;

import org.jspecify.annotations.NullMarked;

/** The record of all that happened, which live updates, webhooks and the audit trail read. */
@NullMarked
package io.sluice.registry.event;

import org.jspecify.annotations.NullMarked;

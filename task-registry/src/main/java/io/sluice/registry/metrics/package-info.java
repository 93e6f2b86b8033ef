/** What the registry tells Prometheus. No label holds a tenant, a user or a task. */
@NullMarked
package io.sluice.registry.metrics;

import org.jspecify.annotations.NullMarked;

/** Live updates: a change announced on RabbitMQ becomes a server-sent event for those who may see the task. */
@NullMarked
package io.sluice.gateway.live;

import org.jspecify.annotations.NullMarked;

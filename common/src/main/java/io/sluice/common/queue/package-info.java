/** RabbitMQ: its queues and exchanges, and publishing to them. */
@NullMarked
package io.sluice.common.queue;

import org.jspecify.annotations.NullMarked;

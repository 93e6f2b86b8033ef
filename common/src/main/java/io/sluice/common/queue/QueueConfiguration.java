package io.sluice.common.queue;

import org.springframework.amqp.core.Declarables;
import org.springframework.amqp.rabbit.connection.ConnectionFactory;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

/** Gives a service the {@link Topology} and a {@link Publisher}. */
@Configuration(proxyBeanMethods = false)
public class QueueConfiguration {
    @Bean
    Declarables topology() {
        return Topology.declarables();
    }

    @Bean
    Publisher publisher(ConnectionFactory connections) {
        return new Publisher(connections);
    }
}

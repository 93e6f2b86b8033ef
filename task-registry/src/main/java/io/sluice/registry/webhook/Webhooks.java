package io.sluice.registry.webhook;

import io.sluice.registry.event.EventCursors;
import java.time.Clock;
import java.util.List;
import org.springframework.beans.factory.InitializingBean;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Component;

/** Turns events into deliveries, and sends the couriers out. */
@Component
public class Webhooks implements InitializingBean, AutoCloseable {
    private final List<Courier> couriers;
    private final EventCursors cursors;
    private final Deliveries deliveries;

    Webhooks(WebhookSettings settings, EventCursors cursors, Deliveries deliveries, Clock clock) {
        this.couriers = settings.webhooks().entrySet().stream()
                .map(named -> new Courier(new Endpoint(named.getKey(), named.getValue()), deliveries, clock))
                .toList();
        this.cursors = cursors;
        this.deliveries = deliveries;
    }

    /** A new endpoint is not told the past. */
    @Override
    public void afterPropertiesSet() {
        couriers.forEach(courier -> cursors.beginAtEnd(cursorOf(courier.endpoint())));
    }

    @Scheduled(fixedDelay = 500)
    public void pass() {
        for (Courier courier : couriers) {
            Endpoint endpoint = courier.endpoint();
            cursors.follow(
                    cursorOf(endpoint),
                    events -> deliveries.add(
                            endpoint.name(),
                            events.stream().filter(endpoint::wants).toList()));
            courier.wake();
        }
    }

    @Override
    public void close() {
        couriers.forEach(Courier::close);
    }

    private static String cursorOf(Endpoint endpoint) {
        return "webhook " + endpoint.name();
    }
}

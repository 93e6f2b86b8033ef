package io.sluice.gateway.live;

import io.sluice.common.api.Caller;
import io.sluice.common.api.Problem;
import io.sluice.common.api.Task;
import io.sluice.common.json.Json;
import io.sluice.common.queue.Tick;
import io.sluice.common.registry.RegistryClient;
import io.sluice.common.registry.TaskRoutes;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.stream.Stream;
import org.springframework.scheduling.concurrent.CustomizableThreadFactory;
import org.springframework.stereotype.Component;
import tools.jackson.databind.node.ObjectNode;

/**
 * Reads a task that has changed, once for all who watch it with the same scopes, and sends it to them. A task is always read by the same
 * thread, so that an older state never follows a newer one.
 */
@Component
final class TaskUpdates implements AutoCloseable {
    private static final int READERS = 3;

    /** Filters can be megabytes, which each watcher would get every second and each stalled one would keep. */
    private static final int LONGEST_WITH_FILTERS = 16_000;

    private final TaskRoutes registry;
    private final OpenStreams streams;
    private final Set<String> unread = ConcurrentHashMap.newKeySet();
    private final List<ExecutorService> readers =
            Stream.generate(TaskUpdates::reader).limit(READERS).toList();
    /** A batch changes thousands of tasks at once, and nobody's own click should wait behind them. */
    private final ExecutorService batchReader = reader();

    TaskUpdates(RegistryClient client, OpenStreams streams) {
        this.registry = client.routes(TaskRoutes.class);
        this.streams = streams;
    }

    private static ExecutorService reader() {
        return Executors.newSingleThreadExecutor(new CustomizableThreadFactory("live-reader-"));
    }

    void changed(Tick change) {
        if (!streams.watching(change.tenant(), change.user()).isEmpty() && unread.add(change.task())) {
            ExecutorService reader = change.batch() != null
                    ? batchReader
                    : readers.get(Math.floorMod(change.task().hashCode(), READERS));
            reader.execute(() -> deliver(change));
        }
    }

    private void deliver(Tick change) {
        // Before the read, so that a change during it leads to another.
        unread.remove(change.task());
        List<EventStream> watchers = streams.watching(change.tenant(), change.user());
        if (watchers.isEmpty()) {
            return;
        }
        try {
            // The scopes decide whether its totals show.
            Map<Set<String>, byte[]> frames = new HashMap<>();
            for (EventStream stream : watchers) {
                stream.send(
                        change.task(),
                        frames.computeIfAbsent(
                                stream.caller().scopes(), scopes -> read(stream.caller(), change.task())));
            }
        } catch (Problem registryIsAway) {
            // A stream that stays open promises that nothing was missed.
            watchers.forEach(EventStream::end);
        }
    }

    private byte[] read(Caller watcher, String id) {
        try {
            return frameOf(registry.get(watcher, id));
        } catch (Problem refusal) {
            if (refusal.status() != 404) {
                throw refusal;
            }
            return EventStream.frame("deleted", Json.MAPPER.writeValueAsString(Map.of("id", id)));
        }
    }

    private static byte[] frameOf(Task task) {
        String whole = Json.MAPPER.writeValueAsString(task);
        if (whole.length() <= LONGEST_WITH_FILTERS) {
            return EventStream.frame("task", whole);
        }
        Map<String, Object> request = new LinkedHashMap<>(task.request());
        request.remove("filters");
        ObjectNode shorter = Json.MAPPER.valueToTree(task);
        return EventStream.frame("task", Json.MAPPER.writeValueAsString(shorter.putPOJO("request", request)));
    }

    @Override
    public void close() {
        readers.forEach(ExecutorService::shutdownNow);
        batchReader.shutdownNow();
    }
}

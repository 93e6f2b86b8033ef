package io.sluice.system.bench;

import io.sluice.system.Cluster;
import io.sluice.testing.Database;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** Many callers at once. */
final class Clients {
    private static final int AT_ONCE = 8;

    private Clients() {}

    /** Makes the calls numbered from 0, eight at a time. */
    static <T> List<T> call(int count, IntFunction<T> call) {
        ExecutorService threads = Executors.newFixedThreadPool(AT_ONCE);
        try {
            return IntStream.range(0, count)
                    .mapToObj(number -> CompletableFuture.supplyAsync(() -> call.apply(number), threads))
                    .toList()
                    .stream()
                    .map(CompletableFuture::join)
                    .toList();
        } finally {
            threads.shutdownNow();
        }
    }

    /** Waits until every task has ended, without troubling the services, and checks that each has succeeded. */
    static void awaitAll(Database registry) {
        Cluster.eventually("all tasks")
                .forever()
                .pollInterval(Duration.ofMillis(500))
                .until(() -> registry.number("SELECT COUNT(*) FROM task WHERE deadline_at IS NOT NULL") == 0);
        var failed = registry.rows("SELECT id, error FROM task WHERE status <> 'SUCCEEDED' LIMIT 3");
        Bench.check(failed.isEmpty(), "tasks have failed: " + failed);
    }
}

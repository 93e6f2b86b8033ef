package io.sluice.system.bench;

import io.sluice.common.gateway.api.Task;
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
    private static final int WARM_UP_ROUND = 2_000;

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

    /**
     * Has at least so many tasks made and finished. The optimising compiler gets to a method after some thousand calls, and
     * takes a core while it works.
     */
    static void warmUp(Database registry, long tasks, IntFunction<Task> submit) {
        for (long done = 0; done < tasks; done += WARM_UP_ROUND) {
            Bench.say(TextTable.format(
                    "Warming up: %.0f a second", WARM_UP_ROUND / secondsFor(registry, WARM_UP_ROUND, submit)));
        }
    }

    /** From the first request to the last result, by the registry's clock. */
    static double secondsFor(Database registry, int tasks, IntFunction<Task> submit) {
        long before = registry.number("SELECT IFNULL(MAX(seq), 0) FROM task");
        call(tasks, submit);
        awaitAll(registry);
        return registry.number(
                        "SELECT TIMESTAMPDIFF(MICROSECOND, MIN(created_at), MAX(finished_at)) FROM task WHERE seq > ?",
                        before)
                / 1e6;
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

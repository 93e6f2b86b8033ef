package io.sluice.registry;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import io.sluice.common.gateway.api.Task;
import io.sluice.common.gateway.routes.OperatorRoutes;
import io.sluice.common.gateway.routes.TaskRoutes;
import io.sluice.common.storage.ObjectStore;
import io.sluice.model.caller.Caller;
import io.sluice.model.job.ExportRequest;
import io.sluice.model.json.Json;
import io.sluice.model.problem.Problem;
import io.sluice.registry.lease.WakeDueSteps;
import io.sluice.testing.Database;
import io.sluice.testing.TestServers;
import java.time.Duration;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.junit.jupiter.api.BeforeEach;

/** What the registry's tests start from: one shared registry, emptied before each test, that knows {@link Datasets}. */
public abstract class RegistryFixture {
    protected static final Database DB = TestServers.mysql("registry_test");
    protected static final TestRegistry REGISTRY = new TestRegistry(DB, Map.of());
    protected static final TaskRoutes TASKS = REGISTRY.routes(TaskRoutes.class);
    protected static final OperatorRoutes OPERATIONS = REGISTRY.routes(OperatorRoutes.class);
    protected static final ObjectStore STORE = REGISTRY.bean(ObjectStore.class);
    protected static final Caller OPERATOR = caller("0", "operator", Caller.OPERATOR);

    @BeforeEach
    protected final void emptyTheRegistry() {
        DB.execute("SET foreign_key_checks = 0;"
                + DB.column("""
                                SELECT table_name FROM information_schema.tables
                                WHERE table_schema = DATABASE() AND table_name NOT IN ('flyway_schema_history', 'change_lock')""").stream()
                        .map(table -> "DELETE FROM `" + table + "`")
                        .collect(joining(";")));
        TestClock.SHARED.reset();
        worker(0, 0).stop();
    }

    /** A live worker with these slots, and all of {@link Datasets}. */
    protected static FakeWorker worker(int express, int bulk) {
        return new FakeWorker(REGISTRY, DB, express, bulk).announce(Datasets.ALL);
    }

    protected static Caller caller(String tenant, String user, String... scopes) {
        return new Caller(tenant, user, Set.of(scopes), Map.of());
    }

    /** Reads JSON that is written with single quotes. */
    protected static <T> T json(String json, Class<T> type) {
        return Json.read(json.replace('\'', '"'), type);
    }

    protected static Task export(Caller caller) {
        return export(caller, "{'dataset': 'ledger'}");
    }

    protected static Task export(Caller caller, String request) {
        return TASKS.submitExport(caller, new TaskRoutes.NewExport(json(request, ExportRequest.class), null))
                .task();
    }

    /** The task as it is now. */
    protected static Task now(Task task) {
        return TASKS.get(OPERATOR, task.id());
    }

    protected static Problem refusal(Runnable call) {
        return Objects.requireNonNull(catchThrowableOfType(Problem.class, call::run), "the call was not refused");
    }

    /**
     * Lets time pass. The registry goes by its database's clock, so every time that it has stored moves back instead.
     * Workers stay live.
     */
    protected static void elapse(Duration time) {
        DB.execute(DB.column("""
                SELECT CONCAT('UPDATE `', table_name, '` SET ',
                  GROUP_CONCAT('`', column_name, '` = `', column_name, '` - INTERVAL ', ?, ' MICROSECOND'))
                FROM information_schema.columns
                WHERE table_schema = DATABASE() AND data_type = 'datetime' AND table_name <> 'worker'
                GROUP BY table_name""", time.toMillis() * 1_000).stream().collect(joining(";")));
    }

    /** One pass of the chore that wakes paused steps and repeats lost messages. */
    protected static void wakeDueSteps() {
        REGISTRY.bean(WakeDueSteps.class).pass();
    }

    /** By all sessions, from all of the registry's tables. */
    static long rowsRead() {
        return DB.number(
                "SELECT SUM(count_fetch) FROM performance_schema.table_io_waits_summary_by_table WHERE object_schema = DATABASE()");
    }

    /** Meanwhile MySQL plans for the table as it is now, however it grows. */
    static void withStaleStatistics(String table, Runnable test) {
        DB.execute("ALTER TABLE %s STATS_AUTO_RECALC = 0; ANALYZE TABLE %<s".formatted(table));
        try {
            test.run();
        } finally {
            DB.execute("ALTER TABLE %s STATS_AUTO_RECALC = DEFAULT".formatted(table));
        }
    }
}

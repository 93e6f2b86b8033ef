package io.sluice.registry.batch;

import static java.util.Objects.requireNonNullElse;

import io.sluice.common.gateway.api.TaskStatus;
import io.sluice.common.gateway.batch.RunStatus;
import io.sluice.model.json.Json;
import io.sluice.model.problem.Notice;
import io.sluice.registry.store.Change;
import io.sluice.registry.store.SqlValues;
import io.sluice.registry.task.TaskRow;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** The tables of runs and of their steps. */
@Component
class Runs {
    static final String AFRESH = "begun = FALSE, result = NULL, warnings = NULL, error = NULL";

    /** One step into the index for each open batch. With GROUP BY, stale statistics make MySQL read every queued run. */
    static final String BATCHES_WHOSE_FIRST_TIME = """
            SELECT seq FROM batch WHERE status IN ('QUEUED', 'RUNNING') AND (
              SELECT not_before FROM run r FORCE INDEX (by_turn) WHERE r.status = 'QUEUED' AND batch_seq = seq
              ORDER BY r.status %1$s, batch_seq %1$s, not_before %1$s LIMIT 1)""";

    /** @param notBefore in UTC, as MySQL spells it */
    record Entry(String tenant, String timeZone, String notBefore) {}

    /** @param bytes of its steps' results, whose totals may be large */
    record Listed(RunRow run, long bytes) {}

    private final JdbcClient db;

    Runs(JdbcClient db) {
        this.db = db;
    }

    static RunStatus worst(Collection<RunStatus> ended) {
        return Stream.of(RunStatus.FAILED, RunStatus.CANCELLED)
                .filter(ended::contains)
                .findFirst()
                .orElse(RunStatus.SUCCEEDED);
    }

    void add(BatchRow batch, List<Entry> entries) {
        db.sql("""
                INSERT INTO run (batch_seq, place, tenant, time_zone, not_before)
                SELECT ?, place, tenant, time_zone, not_before FROM JSON_TABLE(?, '$[*]' COLUMNS (
                  place FOR ORDINALITY,
                  tenant VARCHAR(128) CHARSET utf8mb4 PATH '$.tenant',
                  time_zone VARCHAR(64) CHARSET utf8mb4 PATH '$.timeZone',
                  not_before DATETIME PATH '$.notBefore')) AS entries""").params(batch.seq(), Json.write(entries)).update();
        db.sql("""
                INSERT INTO run_step (batch_seq, place, step)
                SELECT batch_seq, place, step FROM run STRAIGHT_JOIN JSON_TABLE(?, '$[*]' COLUMNS (step INT PATH '$')) AS steps
                WHERE batch_seq = ? ORDER BY place, step""")
                .params(
                        Json.write(IntStream.range(0, batch.definition().steps().size())
                                .toArray()),
                        batch.seq())
                .update();
    }

    /** The batches that have a run to start. */
    List<Long> batchesDue(Instant now) {
        return db.sql(BATCHES_WHOSE_FIRST_TIME.formatted("ASC") + " <= ? ORDER BY seq")
                .params(SqlValues.toTime(now))
                .query((row, n) -> row.getLong(1))
                .list();
    }

    List<RunRow> due(long batch, Instant now, int most) {
        return runs(
                "FORCE INDEX (by_turn) WHERE status = 'QUEUED' AND batch_seq = ? AND not_before <= ? ORDER BY not_before, place LIMIT ?",
                batch,
                SqlValues.toTime(now),
                most);
    }

    List<RunRow> running(long batch) {
        return runs("FORCE INDEX (by_turn) WHERE status = 'RUNNING' AND batch_seq = ?", batch);
    }

    /** A tenant whose cap is 0 stands still, and must not keep a place from the others. */
    int moving(long batch) {
        return db.sql("""
                SELECT COUNT(*) FROM run FORCE INDEX (by_turn) LEFT JOIN tenant_limit USING (tenant)
                WHERE status = 'RUNNING' AND batch_seq = ? AND IFNULL(bulk, 1) > 0""").params(batch).query(Integer.class).single();
    }

    /** The same, but for those whose task waits for another server than these. Its cost does not grow with them. */
    int movingOn(BatchRow batch, List<String> servers) {
        return db.sql("""
                SELECT COUNT(*) FROM task FORCE INDEX (by_batch_server) LEFT JOIN tenant_limit USING (tenant)
                WHERE batch_id = :batch AND (source IS NULL OR source IN (:servers)) AND deadline_at IS NOT NULL
                  AND IFNULL(bulk, 1) > 0""")
                .params(Map.of("batch", batch.id(), "servers", servers))
                .query(Integer.class)
                .single();
    }

    boolean anyOpen(long batch) {
        return db.sql(
                        "SELECT EXISTS (SELECT 1 FROM run FORCE INDEX (by_turn) WHERE status IN ('QUEUED', 'RUNNING') AND batch_seq = ?)")
                .params(batch)
                .query(Boolean.class)
                .single();
    }

    List<RunStatus> statuses(long batch) {
        return db.sql("SELECT DISTINCT status FROM run WHERE batch_seq = ?")
                .params(batch)
                .query((row, n) -> RunStatus.valueOf(row.getString(1)))
                .list();
    }

    Counts count(long batch) {
        Counts counts = Counts.none();
        db.sql("""
                SELECT TRUE, status, COUNT(*) FROM run_step WHERE batch_seq = ? GROUP BY status
                UNION ALL
                SELECT FALSE, status, COUNT(*) FROM run WHERE batch_seq = ? GROUP BY status""").params(batch, batch).query(row -> {
            (row.getBoolean(1) ? counts.tasks() : counts.tenants())
                    .put(RunStatus.valueOf(row.getString(2)), row.getLong(3));
        });
        return counts;
    }

    List<Listed> page(long batch, @Nullable RunStatus status, @Nullable String tenant, long after, int most) {
        return db.sql("""
                SELECT batch_seq, place, tenant, time_zone, status, not_before,
                       (SELECT SUM(LENGTH(result)) FROM run_step s WHERE s.batch_seq = run.batch_seq AND s.place = run.place) AS bytes
                FROM run FORCE INDEX (PRIMARY) WHERE batch_seq = ? AND place > ? AND ? IN ('', status) AND ? IN ('', tenant)
                ORDER BY place LIMIT ?""")
                .params(batch, after, status == null ? "" : status.name(), requireNonNullElse(tenant, ""), most)
                .query((row, n) -> new Listed(RunRow.of(row, n), row.getLong("bytes")))
                .list();
    }

    List<RunRow> ofTenants(long batch, List<String> tenants) {
        return db.sql("SELECT * FROM run WHERE batch_seq = :batch AND tenant IN (:tenants)")
                .params(Map.of("batch", batch, "tenants", tenants))
                .query(RunRow::of)
                .list();
    }

    RunRow of(BatchStepRow step) {
        return runs("WHERE batch_seq = ? AND place = ?", step.batch(), step.place())
                .get(0);
    }

    /** The steps of some runs of one batch, in order. */
    List<BatchStepRow> steps(List<RunRow> runs) {
        return runs.isEmpty()
                ? List.of()
                : db.sql("SELECT * FROM run_step WHERE batch_seq = :batch AND place IN (:places) ORDER BY place, step")
                        .params(Map.of(
                                "batch",
                                runs.get(0).batch(),
                                "places",
                                runs.stream().map(RunRow::place).toList()))
                        .query(BatchStepRow::of)
                        .list();
    }

    Optional<BatchStepRow> stepOf(String task) {
        return db.sql("SELECT * FROM run_step WHERE task_id = ?")
                .params(task)
                .query(BatchStepRow::of)
                .optional();
    }

    void set(Change change, RunRow run, RunStatus status) {
        if (status != run.status()) {
            change.sql("UPDATE run SET status = ? WHERE batch_seq = ? AND place = ?")
                    .params(status.name(), run.batch(), run.place())
                    .update();
        }
    }

    /** Copies how the step's task stands. */
    RunStatus copy(Change change, BatchStepRow step, TaskRow task) {
        RunStatus status = statusOf(task.status());
        change.sql("""
                UPDATE run_step SET status = ?, begun = TRUE, task_id = ?, result = ?, warnings = ?, error = ?
                WHERE batch_seq = ? AND place = ? AND step = ?""")
                .params(
                        status.name(),
                        task.id(),
                        SqlValues.toJson(
                                task.result() == null ? null : task.result().withoutFile()),
                        Json.write(task.warnings()),
                        SqlValues.toJson(task.error()),
                        step.batch(),
                        step.place(),
                        step.index())
                .update();
        return status;
    }

    /** Ends a step that has no task to tell of it. */
    RunStatus end(Change change, BatchStepRow step, RunStatus status, @Nullable Notice error) {
        change.sql("UPDATE run_step SET status = ?, error = ? WHERE batch_seq = ? AND place = ? AND step = ?")
                .params(status.name(), SqlValues.toJson(error), step.batch(), step.place(), step.index())
                .update();
        return status;
    }

    /** The step runs again, so what was skipped after it is to be decided anew. */
    void unskipAfter(Change change, BatchStepRow step) {
        change.sql("UPDATE run_step SET status = 'QUEUED', " + AFRESH
                        + " WHERE batch_seq = ? AND place = ? AND step > ? AND status = 'SKIPPED'")
                .params(step.batch(), step.place(), step.index())
                .update();
    }

    void cancelUnbegun(Change change, long batch) {
        change.sql("UPDATE run_step SET status = 'CANCELLED' WHERE batch_seq = ? AND status = 'QUEUED' AND NOT begun")
                .params(batch)
                .update();
        change.sql("UPDATE run SET status = 'CANCELLED' WHERE status = 'QUEUED' AND batch_seq = ?")
                .params(batch)
                .update();
    }

    /** A result that has expired was still made. */
    static RunStatus statusOf(TaskStatus task) {
        return task == TaskStatus.EXPIRED ? RunStatus.SUCCEEDED : RunStatus.valueOf(task.name());
    }

    private List<RunRow> runs(String which, Object... values) {
        return db.sql("SELECT batch_seq, place, tenant, time_zone, status, not_before FROM run " + which)
                .params(values)
                .query(RunRow::of)
                .list();
    }
}

package io.sluice.registry.batch;

import static java.util.Objects.requireNonNullElse;

import io.sluice.common.gateway.batch.BatchStep;
import io.sluice.model.json.Json;
import io.sluice.model.problem.Notice;
import io.sluice.registry.store.Change;
import io.sluice.registry.store.SqlValues;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/**
 * Queues runs again. If a query found the tenants, the runs are <em>held</em> until it has been asked again, since a
 * tenant's zone may have been corrected. A held run is queued, with a time that never comes.
 */
@Component
class RunRetries {
    static final Instant HELD = Instant.parse("9999-12-31T00:00:00Z");

    private static final String NEVER = "'" + SqlValues.toTime(HELD) + "'";
    private static final String RETRYABLE =
            "r.status IN ('FAILED', 'CANCELLED') AND r.batch_seq = :batch AND (:everyone OR r.tenant IN (:tenants))";
    private static final String IS_HELD = "r.status = 'QUEUED' AND r.batch_seq = :batch AND r.not_before = " + NEVER;

    private final JdbcClient db;

    RunRetries(JdbcClient db) {
        this.db = db;
    }

    /**
     * @param tenants null for all
     * @return how many runs had failed or been cancelled
     */
    int queueAgain(Change change, long batch, @Nullable List<String> tenants, boolean hold) {
        Map<String, Object> which = Map.of(
                "batch", batch, "everyone", tenants == null, "tenants", requireNonNullElse(tenants, List.of("")));
        change.sql("UPDATE run r JOIN run_step s USING (batch_seq, place) SET s.status = 'QUEUED', " + Runs.AFRESH
                        + " WHERE s.status IN ('FAILED', 'CANCELLED', 'SKIPPED') AND " + RETRYABLE)
                .params(which)
                .update();
        return change.sql("UPDATE run r SET status = 'QUEUED'" + (hold ? ", not_before = " + NEVER : "") + " WHERE "
                        + RETRYABLE)
                .params(which)
                .update();
    }

    List<Long> batchesWithHeldRuns() {
        return db.sql(Runs.BATCHES_WHOSE_FIRST_TIME.formatted("DESC") + " = ? ORDER BY seq")
                .params(SqlValues.toTime(HELD))
                .query((row, n) -> row.getLong(1))
                .list();
    }

    boolean anyHeld(long batch) {
        return db.sql("SELECT EXISTS (SELECT 1 FROM run r WHERE " + IS_HELD + ")")
                .param("batch", batch)
                .query(Boolean.class)
                .single();
    }

    List<RunRow> held(long batch) {
        return db.sql("SELECT * FROM run r WHERE " + IS_HELD)
                .param("batch", batch)
                .query(RunRow::of)
                .list();
    }

    /**
     * Lets held runs go on, as these entries say. A task keeps the zone that it was made with, so a run whose zone has
     * changed gets new tasks. An import keeps its own, since it goes on after the rows that it has written.
     */
    void release(Change change, BatchRow batch, List<Runs.Entry> entries) {
        String heldRuns = """
                JSON_TABLE(:entries, '$[*]' COLUMNS (
                  tenant VARCHAR(128) CHARSET utf8mb4 COLLATE utf8mb4_0900_bin PATH '$.tenant',
                  time_zone VARCHAR(64) CHARSET utf8mb4 COLLATE utf8mb4_0900_bin PATH '$.timeZone',
                  not_before DATETIME PATH '$.notBefore')) AS e
                STRAIGHT_JOIN run r FORCE INDEX (by_tenant) ON r.tenant = e.tenant AND\s""" + IS_HELD;
        List<BatchStep> steps = batch.definition().steps();
        List<Integer> remade = IntStream.range(0, steps.size())
                .filter(step -> steps.get(step).load() == null)
                .boxed()
                .toList();
        Map<String, Object> which = Map.of("batch", batch.seq(), "entries", Json.write(entries), "remade", remade);
        if (!remade.isEmpty()) {
            change.sql("UPDATE " + heldRuns + """
                     STRAIGHT_JOIN run_step s ON s.batch_seq = r.batch_seq AND s.place = r.place
                    SET s.task_id = NULL WHERE r.time_zone <> e.time_zone AND s.status = 'QUEUED' AND s.step IN (:remade)""").params(which).update();
        }
        change.sql("UPDATE " + heldRuns + " SET r.time_zone = e.time_zone, r.not_before = e.not_before")
                .params(which)
                .update();
    }

    void failHeld(Change change, long batch, Notice error) {
        change.sql(
                        "UPDATE run r JOIN run_step s USING (batch_seq, place) SET s.status = 'FAILED', s.error = :error WHERE s.status = 'QUEUED' AND "
                                + IS_HELD)
                .params(Map.of("batch", batch, "error", Json.write(error)))
                .update();
        change.sql("UPDATE run r SET status = 'FAILED' WHERE " + IS_HELD)
                .param("batch", batch)
                .update();
    }
}

package io.sluice.registry.batch;

import io.sluice.common.api.Caller;
import io.sluice.common.api.Problem;
import io.sluice.common.batch.BatchQuery;
import io.sluice.registry.store.Columns;
import io.sluice.registry.store.Paging;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** Reads batches. Their status belongs to {@link BatchLifecycle}. */
@Component
class Batches {
    private final JdbcClient db;

    Batches(JdbcClient db) {
        this.db = db;
    }

    BatchRow get(long seq) {
        return where("seq = ?", seq).get(0);
    }

    /** {@link Enrolment} works outside the changes, so this row is what it and they take turns on. */
    BatchRow lock(long seq) {
        return where("seq = ? FOR UPDATE", seq).get(0);
    }

    BatchRow visibleTo(Caller caller, String id) {
        return where("id = ?", id).stream()
                .filter(batch -> batch.definition().submitter().isSeenBy(caller))
                .findFirst()
                .orElseThrow(() -> Problem.notFound("batch"));
    }

    Optional<BatchRow> sameAs(Definition batch) {
        return where(
                        "owner = ? AND name = ? AND period = ? AND revision = ?",
                        batch.submitter().owner(),
                        batch.name(),
                        batch.period().label(),
                        batch.revision())
                .stream()
                .findFirst();
    }

    List<BatchRow> awaitingTenants() {
        return where("status = 'QUEUED' AND enrolled = FALSE ORDER BY seq");
    }

    long unfinished(String owner) {
        return db.sql(
                        "SELECT COUNT(*) FROM batch WHERE status IN ('QUEUED', 'RUNNING') AND enrolled IN (FALSE, TRUE) AND owner = ?")
                .params(owner)
                .query(Long.class)
                .single();
    }

    Tenants tenants(BatchRow batch) {
        return db.sql("SELECT tenants FROM batch WHERE seq = ?")
                .params(batch.seq())
                .query((row, n) -> Columns.json(row, "tenants", Tenants.class))
                .single();
    }

    /** @param owner null for everyone's */
    List<BatchRow> search(@Nullable String owner, BatchQuery query, Paging page) {
        Map<String, @Nullable Object> terms = new LinkedHashMap<>();
        terms.put("seq < ?", page.before());
        terms.put("owner = ?", owner);
        terms.put("status = ?", query.status() == null ? null : query.status().name());
        terms.put("name = ?", query.name());
        terms.put("period = ?", query.period());
        terms.put("schedule_id = ?", query.schedule());
        terms.values().removeIf(Objects::isNull);
        return where(
                String.join(" AND ", terms.keySet()) + " ORDER BY seq DESC LIMIT " + page.limit(),
                terms.values().toArray());
    }

    List<BatchRow> where(String condition, Object... values) {
        return db.sql(BatchRow.SELECT + "WHERE " + condition)
                .params(values)
                .query(BatchRow::of)
                .list();
    }
}

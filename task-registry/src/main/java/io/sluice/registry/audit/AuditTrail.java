package io.sluice.registry.audit;

import io.sluice.common.api.AuditEntry;
import io.sluice.common.api.AuditQuery;
import io.sluice.common.api.Caller;
import io.sluice.common.api.Listing;
import io.sluice.common.api.TaskStatus;
import io.sluice.common.json.Json;
import io.sluice.registry.store.Columns;
import io.sluice.registry.store.Paging;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** Lists events, newest first. They hold all that they show, and so outlive their tasks. */
@Component
final class AuditTrail {
    private final JdbcClient db;

    AuditTrail(JdbcClient db) {
        this.db = db;
    }

    Listing<AuditEntry> find(Caller caller, AuditQuery query) {
        boolean isOperator = caller.has(Caller.OPERATOR);
        if (!isOperator) {
            caller.require(Caller.TENANT_ADMIN);
        }
        Paging page = Paging.of(query.pageSize(), query.pageToken());
        Map<String, @Nullable Object> terms = new LinkedHashMap<>();
        terms.put("id < ?", page.before());
        terms.put("? = tenant", isOperator ? null : caller.tenant());
        terms.put("tenant = ?", query.tenant());
        terms.put("actor = ?", query.actor());
        terms.put("type = ?", query.action());
        terms.put("task_id = ?", query.task());
        terms.put("dataset = ?", query.dataset());
        terms.put("at >= ?", time(query.from()));
        terms.put("at < ?", time(query.to()));
        terms.values().removeIf(Objects::isNull);
        List<AuditEntry> entries = db.sql("SELECT * FROM event WHERE " + String.join(" AND ", terms.keySet())
                        + " ORDER BY id DESC LIMIT " + page.limit())
                .params(new ArrayList<>(terms.values()))
                .query(AuditTrail::entry)
                .list();
        return page.listing(entries, AuditEntry::id, shown -> shown);
    }

    private static @Nullable LocalDateTime time(@Nullable OffsetDateTime time) {
        return time == null ? null : Columns.toTime(time.toInstant());
    }

    private static AuditEntry entry(ResultSet row, int number) throws SQLException {
        String actor = row.getString("actor");
        String status = row.getString("status");
        String request = row.getString("request");
        return new AuditEntry(
                row.getLong("id"),
                Columns.instant(row, "at"),
                row.getString("type"),
                actor == null ? null : new AuditEntry.Actor(row.getString("actor_tenant"), actor),
                row.getString("tenant"),
                row.getString("user_id"),
                row.getString("task_id"),
                row.getString("batch_id"),
                row.getString("dataset"),
                status == null ? null : TaskStatus.valueOf(status),
                row.getString("error_code"),
                row.getObject("row_count", Long.class),
                request == null ? null : Json.MAPPER.readValue(request, Json.OBJECT));
    }
}

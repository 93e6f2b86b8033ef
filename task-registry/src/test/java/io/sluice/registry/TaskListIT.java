package io.sluice.registry;

import static org.assertj.core.api.Assertions.assertThat;

import io.sluice.common.gateway.api.Listing;
import io.sluice.common.gateway.api.Task;
import io.sluice.common.gateway.api.TaskQuery;
import io.sluice.model.caller.Caller;
import io.sluice.testing.Database;
import java.util.LinkedHashMap;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class TaskListIT extends RegistryFixture {
    private static final int PAGE = 20;
    private static final int FEW = 10_000;
    private static final int MANY = Integer.getInteger("sluice.tasks", 100_000);

    /** Has a tenth of all tasks, and failures only among the oldest. */
    private final Caller busy = caller("1", "busy");

    /** Has the oldest hundred tasks, and no other. */
    private final Caller quiet = caller("1", "quiet");

    @AfterEach
    void dropTheTasksQuickly() {
        DB.execute("SET foreign_key_checks = 0; TRUNCATE task");
    }

    @Test
    void aPageExaminesNoMoreRowsAmongManyTasksThanAmongFew() {
        addTasks(0, FEW);
        Map<String, Long> amongFew = rowsExamined();
        for (int made = FEW; made < MANY; made += 10 * FEW) {
            addTasks(made, Math.min(10 * FEW, MANY - made));
        }
        Map<String, Long> amongMany = rowsExamined();

        assertThat(DB.number("SELECT COUNT(*) FROM task")).isEqualTo(MANY);
        assertThat(amongFew.values()).allSatisfy(rows -> assertThat(rows).isBetween((long) PAGE, 101L));
        assertThat(amongMany).isEqualTo(amongFew);
    }

    private Map<String, Long> rowsExamined() {
        DB.execute("ANALYZE TABLE task");
        String second = list(quiet, "").nextPageToken();
        Map<String, Long> rows = new LinkedHashMap<>();
        rows.put("the first page", examined(busy, ""));
        rows.put("a page among the oldest", examined(busy, ", 'pageToken': 'p" + Long.toString(1_000, 36) + "'"));
        rows.put("a rare status", examined(busy, ", 'status': ['FAILED']"));
        rows.put("an admin's own", examined(caller("1", "quiet", Caller.TENANT_ADMIN), ", 'user': 'quiet'"));
        rows.put("a tenant's", examined(caller("1", "admin", Caller.TENANT_ADMIN), ""));
        rows.put("everyone's", examined(OPERATOR, ""));
        rows.put("a quiet user's second page", examined(quiet, ", 'pageToken': '" + second + "'"));
        rows.put("a quiet user's search", examined(quiet, ", 'q': 'task 1', 'type': 'export'"));
        return rows;
    }

    private static long examined(Caller caller, String filters) {
        long before = rowsRead();
        assertThat(list(caller, filters).items()).isNotEmpty();
        return rowsRead() - before;
    }

    private static Listing<Task> list(Caller caller, String filters) {
        return TASKS.list(caller, json("{'pageSize': " + PAGE + filters + "}", TaskQuery.class));
    }

    private static void addTasks(int made, int count) {
        DB.execute("""
                SET sql_log_bin = 0, unique_checks = 0;
                INSERT INTO task (seq, id, type, tenant, user_id, dataset, name, priority, status,
                                  request, caller, retention, job, download_scopes, created_at, finished_at)
                SELECT i, LPAD(i, 7, '0'), 'export',
                       IF(i <= 100 OR i MOD 10 = 0, 1, i MOD 10), IF(i <= 100, 'quiet', IF(i MOD 10 = 0, 'busy', 'other')),
                       'ledger', CONCAT('task ', i), 5, IF(i <= 1000, 'FAILED', 'CANCELLED'),
                       '{}', '{}', 0, '{}', '[]', NOW(6), NOW(6)
                FROM (SELECT n + %d AS i FROM %s) numbered""".formatted(made, Database.numbers(count)));
    }
}

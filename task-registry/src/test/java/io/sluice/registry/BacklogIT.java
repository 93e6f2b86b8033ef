package io.sluice.registry;

import static org.assertj.core.api.Assertions.assertThat;

import io.sluice.common.worker.Assignment;
import io.sluice.registry.admission.RefreshStatistics;
import io.sluice.testing.Database;
import org.junit.jupiter.api.Test;

class BacklogIT extends RegistryFixture {
    @Test
    void anAdmissionReadsNoMoreRowsBehindALongBacklog() {
        FakeWorker worker = worker(1, 1);
        export(caller("1", "ann"));
        worker.plan(worker.claimOne());
        worker.split(worker.claimOne(), 20);

        withStaleStatistics("tenant_turn", () -> {
            backlog(2, 2);
            long behindFew = rowsReadByOneAdmission(worker);

            backlog(3, 2_000);
            long behindMany = rowsReadByOneAdmission(worker);

            assertThat(behindFew).isPositive();
            assertThat(behindMany).isLessThanOrEqualTo(behindFew + 10);
        });
    }

    /** Copies tenant 1's waiting steps, and its place in the line, for more tenants. */
    private static void backlog(int first, int last) {
        String tenants =
                " JOIN " + Database.numbers(last) + " WHERE n >= " + first + " AND tenant = '1' AND lane = 'BULK'";
        DB.execute("INSERT INTO step (task_id, task_seq, tenant, user_id, priority, kind, lane, gate, state, due_at)"
                + " SELECT task_id, task_seq, n, user_id, priority, kind, lane, gate, state, due_at FROM step"
                + tenants + " AND state = 'READY';"
                + "INSERT INTO tenant_turn SELECT lane, n, gate, waiting, NOW(6) FROM tenant_turn" + tenants + ";"
                + "INSERT INTO user_turn SELECT lane, n, user_id, gate, waiting, NOW(6) FROM user_turn" + tenants);
        REGISTRY.bean(RefreshStatistics.class).pass();
    }

    private static long rowsReadByOneAdmission(FakeWorker worker) {
        Assignment part = worker.claimOne();
        long before = rowsRead();
        worker.write(part);
        long read = rowsRead() - before;
        assertThat(DB.number("SELECT COUNT(*) FROM step WHERE state = 'ADMITTED'"))
                .isOne();
        return read;
    }
}

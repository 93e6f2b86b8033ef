package io.sluice.system.imports;

import static io.sluice.system.Cluster.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import io.sluice.common.api.Task;
import io.sluice.common.api.TaskStatus;
import io.sluice.system.Api;
import io.sluice.system.Cluster;
import io.sluice.system.SharedCluster;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Call records have no natural key, so nothing but the checkpoint keeps a row from being written twice. */
class InterruptedImportIT {

    private final Cluster cluster = SharedCluster.get();
    private final String tenant = cluster.newTenant();
    private final Api api = cluster.as(tenant, "ann", "import");

    @TempDir
    Path folder;

    @AfterEach
    void leaveAllWell() {
        cluster.replica().execute("START REPLICA");
        cluster.start("worker-1");
        cluster.awaitReplica();
    }

    @Test
    void aWorkerKilledHalfwayLeavesEachRowOnce() throws IOException {
        Task task = upload(500_000);
        eventually("half of the rows").until(() -> written() >= 200_000);

        cluster.kill("worker-1");
        assertThat(written()).isLessThan(500_000);
        cluster.start("worker-1");

        assertEachRowOnce(task, 500_000);
    }

    @Test
    void aCancelledImportSaysWhatItWroteAndItsRetryGoesOn() throws IOException {
        Task task = upload(150_000);
        eventually("the first rows").until(() -> written() > 0);
        // So that it cannot end before it hears of the cancellation.
        cluster.replica().execute("STOP REPLICA");
        api.post("/v1/tasks/" + task.id() + "/cancel").ok();
        eventually("the step's end")
                .until(() -> cluster.registry()
                                .number("SELECT COUNT(*) FROM step WHERE task_id = ? AND state = 'STOPPING'", task.id())
                        == 0);

        Task cancelled = api.now(task);
        assertThat(cancelled.status()).isEqualTo(TaskStatus.CANCELLED);
        assertThat(cancelled.result().inserted()).isEqualTo(written()).isLessThan(150_000);

        cluster.replica().execute("START REPLICA");
        api.post("/v1/tasks/" + task.id() + "/retry").ok();
        assertEachRowOnce(task, 150_000);
    }

    @Test
    void anImportWaitsWhileTheReplicaFallsBehind() throws IOException {
        cluster.replica().execute("STOP REPLICA");
        Task task = upload(30_000);

        api.await(task, now -> "replica".equals(now.waitingFor()));
        assertThat(written()).isLessThan(30_000);
        cluster.replica().execute("START REPLICA");

        assertEachRowOnce(task, 30_000);
    }

    private Task upload(int rows) throws IOException {
        Path file = folder.resolve("calls.csv");
        try (Writer out = Files.newBufferedWriter(file)) {
            out.write("Started,From,To,Duration,Outcome,Charge\n");
            for (int n = 1; n <= rows; n++) {
                out.write("2026-01-31 09:30:00," + n + ",555,00:01:30,Answered,0.25\n");
            }
        }
        return api.upload(file, "{`dataset`: `calls`}").as(Task.class);
    }

    private long written() {
        return cluster.shop().number("SELECT COUNT(*) FROM call_record WHERE tenant_id = ?", tenant);
    }

    private void assertEachRowOnce(Task task, long rows) {
        assertThat(api.awaitSuccess(task).result().inserted()).isEqualTo(rows);
        assertThat(written()).isEqualTo(rows);
        assertThat(cluster.shop().number("SELECT COUNT(DISTINCT caller) FROM call_record WHERE tenant_id = ?", tenant))
                .isEqualTo(rows);
    }
}

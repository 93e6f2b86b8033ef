package io.sluice.system.fault;

import static org.assertj.core.api.Assertions.assertThat;

import io.sluice.common.api.Task;
import io.sluice.system.Api;
import io.sluice.system.Cluster;
import io.sluice.system.SharedCluster;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FreshnessIT {
    private final Cluster cluster = SharedCluster.get();

    @AfterEach
    void replicateAtOnce() {
        cluster.replica().execute("STOP REPLICA; CHANGE REPLICATION SOURCE TO SOURCE_DELAY = 0; START REPLICA");
    }

    /** A delayed replica looks well for as long as its lag is within the limit: only the wait for the GTIDs sees it. */
    @ParameterizedTest
    @ValueSource(
            strings = {"STOP REPLICA", "STOP REPLICA; CHANGE REPLICATION SOURCE TO SOURCE_DELAY = 3600; START REPLICA"})
    void anExportWaitsForARowWrittenJustBeforeIt(String hindrance) {
        String tenant = cluster.fillLedger(cluster.newTenant(), 10);
        Api api = cluster.as(tenant, "ann");
        cluster.awaitReplica();
        cluster.replica().execute(hindrance);
        cluster.fillLedger(tenant, 1);

        Task task = api.export("{`dataset`: `ledger`}");
        api.await(task, now -> "replica".equals(now.waitingFor()));
        replicateAtOnce();

        assertThat(api.download(task).column(0))
                .hasSize(11)
                .isEqualTo(
                        cluster.shop().column("SELECT id FROM ledger_entry WHERE tenant_id = ? ORDER BY id", tenant));
    }
}

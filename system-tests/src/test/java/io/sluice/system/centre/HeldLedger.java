package io.sluice.system.centre;

import io.sluice.system.Cluster;
import java.sql.Connection;
import java.sql.SQLException;

/** A tenant's ledger whose export stands still part of the way through, so that its progress can be looked at. */
final class HeldLedger implements AutoCloseable {
    /** Too many for a first step. */
    static final int ROWS = 24_000;

    /** The value of the dataset's parameter of this name. */
    final long holdAfter;

    private final Connection lock;

    HeldLedger(Cluster cluster, String tenant) throws SQLException {
        cluster.fillLedger(tenant, ROWS);
        cluster.awaitReplica();
        holdAfter = cluster.shop().number("SELECT MIN(id) + 16000 FROM ledger_entry WHERE tenant_id = ?", tenant);
        lock = cluster.replica().connect();
        lock.createStatement().execute("DO GET_LOCK('hold-" + tenant + "', 0)");
    }

    String request(String name) {
        return "{`dataset`: `held-ledger`, `name`: `" + name + "`, `params`: {`holdAfter`: " + holdAfter + "}}";
    }

    void release() throws SQLException {
        lock.close();
    }

    @Override
    public void close() throws SQLException {
        release();
    }
}

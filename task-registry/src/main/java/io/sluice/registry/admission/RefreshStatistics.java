package io.sluice.registry.admission;

import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Component;

/**
 * MySQL jumps over the tenants' lines only if it knows that they are long. It recounts them by itself, but goes on planning
 * with the old count while the table is open. Each admission would then read every tenant that has ever had a task.
 */
@Component
public class RefreshStatistics {
    private final JdbcClient db;

    RefreshStatistics(JdbcClient db) {
        this.db = db;
    }

    /** It samples a few pages, whatever the table's size. */
    @Scheduled(fixedDelay = 20_000)
    public void pass() {
        db.sql("ANALYZE LOCAL TABLE tenant_turn").query().listOfRows();
    }
}

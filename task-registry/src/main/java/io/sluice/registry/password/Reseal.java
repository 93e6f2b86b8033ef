package io.sluice.registry.password;

import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Component;

/** Moves the stored passwords to the first key, so that an old one can be given up within a minute. */
@Component
public class Reseal {
    private record Stored(String id, String sealedPassword) {}

    private final AtomicInteger found = new AtomicInteger();
    private final JdbcClient db;
    private final PasswordKeys keys;

    Reseal(JdbcClient db, PasswordKeys keys, MeterRegistry meters) {
        this.db = db;
        this.keys = keys;
        Gauge.builder("sluice.passwords.stale", found::get)
                .description("Stored passwords that the last pass found under another key than the first")
                .register(meters);
    }

    @Scheduled(fixedDelay = 30_000)
    public void pass() {
        List<Stored> stale = db.sql(
                        "SELECT id, sealed_password FROM task FORCE INDEX (by_deadline) WHERE deadline_at IS NOT NULL AND sealed_password NOT LIKE CONCAT(?, '%')")
                .params(keys.currentPrefix())
                .query(Stored.class)
                .list();
        found.set(stale.size());
        stale.forEach(this::reseal);
    }

    /** Conditional, since the task may have ended, or been retried with another password. */
    private void reseal(Stored stored) {
        keys.open(stored.sealedPassword(), stored.id())
                .ifPresent(
                        password -> db.sql("UPDATE task SET sealed_password = ? WHERE id = ? AND sealed_password = ?")
                                .params(keys.seal(password, stored.id()), stored.id(), stored.sealedPassword())
                                .update());
    }
}

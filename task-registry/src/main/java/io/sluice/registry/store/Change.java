package io.sluice.registry.store;

import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import org.springframework.dao.DataAccessException;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.transaction.TransactionSystemException;
import org.springframework.util.Assert;

/**
 * A running transaction that holds the {@link ChangeLock}. Whatever needs the lock takes this as an argument, and only
 * the lock can make one. Keep a change brief, and never call another server from it.
 */
public final class Change {
    private final JdbcClient db;
    private final JdbcTemplate plainSql;
    private final List<Runnable> afterCommit = new ArrayList<>();
    private final Set<String> done = new HashSet<>();
    private Instant time;
    private boolean hasEnded;

    Change(JdbcClient db, JdbcTemplate plainSql, Instant lockedAt) {
        this.db = db;
        this.plainSql = plainSql;
        this.time = lockedAt;
    }

    public JdbcClient.StatementSpec sql(String statement) {
        Assert.state(!hasEnded, "this change has ended");
        return db.sql(statement);
    }

    /** By the database's clock, and later than any that this change or an earlier one gave. */
    public Instant nextInstant() {
        time = time.plus(1, ChronoUnit.MICROS);
        return time;
    }

    /** Whether it is the first in this change to ask, for something that once in a change is often enough. */
    public boolean isFirst(String purpose) {
        return done.add(purpose);
    }

    /** The action runs once the lock is free again, and not at all if the change is rolled back. */
    public void afterCommit(Runnable action) {
        afterCommit.add(action);
    }

    /**
     * Runs work that may fail without harm to the rest of this change. If the whole transaction is lost, as in a deadlock,
     * its savepoint is gone too, and this throws.
     *
     * @return what the work threw
     */
    public Optional<RuntimeException> undoIfItThrows(Consumer<Change> work) {
        int earlierActions = afterCommit.size();
        plainSql.execute("SAVEPOINT before_work");
        try {
            work.accept(this);
            return Optional.empty();
        } catch (RuntimeException failure) {
            try {
                plainSql.execute("ROLLBACK TO SAVEPOINT before_work");
            } catch (DataAccessException lost) {
                throw new TransactionSystemException("the transaction is lost", failure);
            }
            afterCommit.subList(earlierActions, afterCommit.size()).clear();
            done.clear();
            return Optional.of(failure);
        }
    }

    void end() {
        hasEnded = true;
    }

    void committed() {
        afterCommit.forEach(Runnable::run);
    }
}

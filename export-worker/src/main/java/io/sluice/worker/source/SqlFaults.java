package io.sluice.worker.source;

import static java.util.Objects.requireNonNullElse;

import com.mysql.cj.exceptions.MysqlErrorNumbers;
import io.sluice.common.step.Wait;
import io.sluice.worker.fault.Pause;
import java.sql.SQLException;
import java.util.Set;
import java.util.regex.Pattern;

/** Tells a server in trouble from a statement at fault. */
public final class SqlFaults {
    private static final Set<Integer> PASSING = Set.of(
            MysqlErrorNumbers.ER_CON_COUNT_ERROR,
            MysqlErrorNumbers.ER_OUT_OF_RESOURCES,
            MysqlErrorNumbers.ER_SERVER_SHUTDOWN,
            MysqlErrorNumbers.ER_LOCK_WAIT_TIMEOUT,
            MysqlErrorNumbers.ER_LOCK_DEADLOCK,
            MysqlErrorNumbers.ER_QUERY_INTERRUPTED,
            MysqlErrorNumbers.ER_TABLE_DEF_CHANGED);
    private static final Pattern QUOTED = Pattern.compile("['\"].*['\"]", Pattern.DOTALL);

    private SqlFaults() {}

    /** A {@link Pause} or a {@link QueryFailed}. Neither keeps the original, whose message may quote a row. */
    public static RuntimeException sort(SQLException e) {
        String state = requireNonNullElse(e.getSQLState(), "");
        // An error without a number is the driver's or the pool's: the connection is gone.
        if (e.getErrorCode() <= 0 || state.startsWith("08") || PASSING.contains(e.getErrorCode())) {
            return new Pause(
                    Wait.REPLICA, e.getClass().getSimpleName() + ", error " + e.getErrorCode() + ", state " + state);
        }
        String message = String.valueOf(e.getMessage());
        boolean quotesOnlyTheStatement =
                state.startsWith("42") || e.getErrorCode() == MysqlErrorNumbers.ER_NON_UNIQ_ERROR;
        return new QueryFailed(
                e.getErrorCode(),
                "MySQL error " + e.getErrorCode() + ": "
                        + (quotesOnlyTheStatement
                                ? message
                                : QUOTED.matcher(message).replaceAll("'…'")));
    }
}

package io.sluice.worker.source;

import static java.util.Objects.requireNonNullElse;

import com.zaxxer.hikari.HikariDataSource;
import io.github.resilience4j.circuitbreaker.CallNotPermittedException;
import io.github.resilience4j.circuitbreaker.CircuitBreaker;
import io.github.resilience4j.ratelimiter.RateLimiter;
import io.github.resilience4j.ratelimiter.RateLimiterConfig;
import io.sluice.common.step.Wait;
import io.sluice.worker.fault.Breakers;
import io.sluice.worker.fault.Pause;
import io.sluice.worker.fault.TaskFailure;
import java.sql.Connection;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** One business database: a replica to read and, perhaps, a primary. */
public final class Source implements AutoCloseable {
    private final String name;
    private final HikariDataSource replica;
    private final @Nullable HikariDataSource primary;
    private final CircuitBreaker replicaBreaker;
    private final CircuitBreaker primaryBreaker;
    private final ReplicaWatch watch;
    private final @Nullable RateLimiter rowLimiter;

    /** @param slots how many steps may use it at once */
    public Source(String name, SourceSettings settings, int slots) {
        // Beside the steps' own: the watch, and the check of the datasets.
        int size = slots + 2;
        String primaryUrl = settings.primaryUrl();
        this.name = name;
        this.replica = Pools.replica(name, settings, size);
        this.primary =
                primaryUrl == null || primaryUrl.isBlank() ? null : Pools.primary(name, primaryUrl, settings, size);
        this.replicaBreaker = Breakers.named(name + "-replica");
        this.primaryBreaker = Breakers.named(name + "-primary");
        this.watch = new ReplicaWatch(name, settings, this::read);
        this.rowLimiter = settings.rowsPerSecond() == 0 ? null : limiter(name, settings.rowsPerSecond());
    }

    public String name() {
        return name;
    }

    /** A session on the replica. */
    public Session read() {
        return new Session(connect(replica, replicaBreaker), replica::evictConnection);
    }

    public boolean hasPrimary() {
        return primary != null;
    }

    /** A session on the primary, in a strict {@code sql_mode}. */
    public Session write() {
        if (primary == null) {
            throw new TaskFailure(
                    "no-primary", "The workers have no sluice.sources." + name + ".primary-url to write to.");
        }
        return new Session(connect(primary, primaryBreaker), primary::evictConnection);
    }

    public ReplicaWatch watch() {
        return watch;
    }

    /** How many rows one query may examine without passing the rate limit in a single burst. */
    int burst() {
        return rowLimiter == null
                ? Integer.MAX_VALUE
                : rowLimiter.getRateLimiterConfig().getLimitForPeriod();
    }

    /** Books rows against the rate limit, and says how long to wait before reading more. */
    Duration book(int rows) {
        return rowLimiter == null || rows == 0
                ? Duration.ZERO
                : Duration.ofNanos(Math.max(0, rowLimiter.reservePermission(rows)));
    }

    @Override
    public void close() {
        replica.close();
        if (primary != null) {
            primary.close();
        }
    }

    private static Connection connect(HikariDataSource pool, CircuitBreaker breaker) {
        try {
            return breaker.executeCallable(pool::getConnection);
        } catch (CallNotPermittedException e) {
            throw new Pause(Wait.REPLICA, pool.getPoolName() + " did not answer a moment ago");
        } catch (Exception e) {
            throw new Pause(
                    Wait.REPLICA,
                    pool.getPoolName() + " cannot be reached: " + firstLine(requireNonNullElse(e.getCause(), e)));
        }
    }

    private static String firstLine(Throwable cause) {
        return String.valueOf(cause.getMessage()).lines().findFirst().orElse("");
    }

    private static RateLimiter limiter(String name, int rowsPerSecond) {
        return RateLimiter.of(
                name,
                RateLimiterConfig.custom()
                        .limitForPeriod(rowsPerSecond)
                        .limitRefreshPeriod(Duration.ofSeconds(1))
                        .timeoutDuration(Duration.ofDays(1))
                        .build());
    }
}

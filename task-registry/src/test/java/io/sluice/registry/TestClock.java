package io.sluice.registry;

import static java.util.Objects.requireNonNullElse;

import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;

/** The calendar of every test registry: the real time, until a test sets another. */
public final class TestClock extends Clock {
    public static final TestClock SHARED = new TestClock();

    private volatile Instant fixed;

    private TestClock() {}

    public void set(String instant) {
        fixed = OffsetDateTime.parse(instant).toInstant();
    }

    public void advance(Duration time) {
        fixed = instant().plus(time);
    }

    void reset() {
        fixed = null;
    }

    @Override
    public Instant instant() {
        return requireNonNullElse(fixed, Instant.now());
    }

    @Override
    public ZoneId getZone() {
        return ZoneOffset.UTC;
    }

    @Override
    public Clock withZone(ZoneId zone) {
        throw new UnsupportedOperationException("the registry names a zone wherever it needs one");
    }
}

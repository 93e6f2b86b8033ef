package io.sluice.worker.fault;

import io.sluice.common.step.Wait;

/** The work cannot go on just now, through no fault of its own. The message is for the log. */
public final class Pause extends RuntimeException {
    private final Wait reason;

    public Pause(Wait reason, String message) {
        super(message);
        this.reason = reason;
    }

    public Wait reason() {
        return reason;
    }
}

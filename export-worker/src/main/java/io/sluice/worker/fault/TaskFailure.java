package io.sluice.worker.fault;

import static java.util.Objects.requireNonNull;

import io.sluice.common.api.Notice;

/** The task's own fault, which no retry would mend. Its message is shown to the user, and holds no row's values. */
public final class TaskFailure extends RuntimeException {
    private final String code;

    public TaskFailure(String code, String message) {
        super(message);
        this.code = code;
    }

    public Notice notice() {
        return new Notice(code, requireNonNull(getMessage()));
    }
}

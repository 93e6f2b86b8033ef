package io.sluice.worker.source;

import io.sluice.common.api.Notice;

/** MySQL refused a statement, and would again. */
public final class QueryFailed extends RuntimeException {
    private static final int TIME_LIMIT = 3024;

    private final int errorCode;

    QueryFailed(int errorCode, String message) {
        super(message);
        this.errorCode = errorCode;
    }

    public int errorCode() {
        return errorCode;
    }

    public boolean ranOutOfTime() {
        return errorCode == TIME_LIMIT;
    }

    public Notice notice() {
        return new Notice("query-failed", "The dataset's query failed. " + getMessage());
    }
}

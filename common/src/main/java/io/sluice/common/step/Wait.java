package io.sluice.common.step;

/** Why a step cannot go on for now. */
public enum Wait {
    /** The source is down, lags or is busy. */
    REPLICA,
    STORAGE,
    /** This worker is stopping: another may take the step at once. */
    SHUTDOWN,
    /** This worker has another version of the dataset, or lacks it or the tasklet. */
    VERSION
}

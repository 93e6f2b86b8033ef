package io.sluice.worker.imports;

import io.sluice.common.step.Wait;
import io.sluice.worker.fault.Pause;
import io.sluice.worker.imports.write.Tally;
import io.sluice.worker.source.ReplicaWatch;
import io.sluice.worker.step.Step;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** Reports an import's progress to its step, and holds the import back while the replica lags. */
record StepWatcher(Step step, ReplicaWatch replica, Duration maxLag) implements Import.Watcher {

    private static final Duration GLANCE = Duration.ofMillis(250);

    /** Longer than an export's, since an import that gives up its slot must read its file again. */
    private static final Duration PATIENCE = Duration.ofMinutes(1);

    @Override
    public void beforeChunk() {
        step.advance();
        for (Duration waited = Duration.ZERO; isBehind(); waited = waited.plus(GLANCE)) {
            if (waited.compareTo(PATIENCE) >= 0) {
                throw new Pause(Wait.REPLICA, "the replica is too far behind for an import to go on");
            }
            step.idle(GLANCE, Wait.REPLICA);
        }
    }

    @Override
    public void committed(Tally soFar, @Nullable Long mostRows) {
        step.committed(soFar.toResult(), mostRows);
    }

    private boolean isBehind() {
        if (replica.state() != ReplicaWatch.State.WELL) {
            return true;
        }
        Long lag = replica.last().lagSeconds();
        return lag != null && lag > maxLag.toSeconds();
    }
}

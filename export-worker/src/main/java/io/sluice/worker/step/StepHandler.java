package io.sluice.worker.step;

import io.sluice.common.step.Outcome;
import io.sluice.common.step.StepKind;
import io.sluice.worker.fault.Pause;
import io.sluice.worker.fault.TaskFailure;
import java.io.IOException;
import java.util.Set;

/** Does the work of some kinds of step. Each is a bean. */
public interface StepHandler {
    Set<StepKind> kinds();

    /** Returns how the step is done, or throws: a {@link TaskFailure} to fail the task, a {@link Pause} to be admitted again later. */
    Outcome run(Step step) throws IOException;
}

package io.sluice.worker.export;

import io.sluice.common.step.Assignment;
import io.sluice.common.step.Outcome;
import io.sluice.common.step.StepKind;
import io.sluice.worker.dataset.Catalogue;
import io.sluice.worker.step.Step;
import io.sluice.worker.step.StepHandler;
import io.sluice.worker.upload.Uploads;
import java.io.IOException;
import java.util.Set;
import org.springframework.stereotype.Component;

/** Runs the steps of exports. */
@Component
public final class Exports implements StepHandler {
    private final Catalogue catalogue;
    private final ExportSettings settings;
    private final Uploads uploads;

    public Exports(Catalogue catalogue, ExportSettings settings, Uploads uploads) {
        this.catalogue = catalogue;
        this.settings = settings;
        this.uploads = uploads;
    }

    @Override
    public Set<StepKind> kinds() {
        return Set.of(StepKind.PLAN, StepKind.SPLIT, StepKind.PART, StepKind.QUERY, StepKind.PACK);
    }

    @Override
    public Outcome run(Step step) throws IOException {
        Assignment assignment = step.assignment();
        ExportStep export = new ExportStep(step, catalogue.require(assignment), settings, uploads);
        uploads.pauseIfDown();
        return switch (assignment.kind()) {
            case PLAN -> export.plan();
            case SPLIT -> export.split();
            case PART -> export.part();
            case QUERY -> export.query();
            case PACK -> export.deliver(assignment.files());
            case IMPORT, TASKLET -> throw new IllegalArgumentException(assignment + " is no step of an export");
        };
    }
}

package io.sluice.registry.batch;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;

import io.sluice.common.api.Result;
import io.sluice.common.batch.Batch;
import io.sluice.common.batch.BatchTenant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Batches, and their tenants, as their owners see them. */
@Component
class BatchViews {
    private final Batches batches;
    private final Runs runs;

    BatchViews(Batches batches, Runs runs) {
        this.batches = batches;
        this.runs = runs;
    }

    Batch of(BatchRow batch) {
        return view(batch, batches.tenants(batch).asked());
    }

    List<Batch> listed(List<BatchRow> rows) {
        return rows.stream().map(batch -> view(batch, null)).toList();
    }

    List<BatchTenant> tenants(BatchRow batch, List<Run> page) {
        Map<Integer, List<RunStep>> steps = runs.steps(page).stream().collect(groupingBy(RunStep::place));
        return page.stream()
                .map(run -> new BatchTenant(
                        run.tenant(),
                        run.timeZone(),
                        run.status(),
                        steps.getOrDefault(run.place(), List.of()).stream()
                                .map(step -> view(step, batch))
                                .toList()))
                .toList();
    }

    private static BatchTenant.Step view(RunStep step, BatchRow batch) {
        Result result = step.result();
        return new BatchTenant.Step(
                requireNonNull(batch.definition().steps().get(step.index()).name()),
                step.status(),
                step.begun() ? step.task() : null,
                result == null ? null : result.rows(),
                result == null ? null : result.totals(),
                step.warnings(),
                step.error());
    }

    private Batch view(BatchRow batch, @Nullable Object tenants) {
        Definition definition = batch.definition();
        Counts counts = batch.counts() == null ? runs.count(batch.seq()) : batch.counts();
        return new Batch(
                batch.id(),
                definition.submitter().tenant(),
                definition.submitter().caller().user(),
                definition.name(),
                definition.period().label(),
                definition.revision(),
                definition.timeZone(),
                tenants,
                definition.retention(),
                definition.steps(),
                batch.schedule(),
                batch.status(),
                counts.tasks(),
                counts.tenants(),
                batch.createdAt(),
                batch.finishedAt(),
                batch.error());
    }
}

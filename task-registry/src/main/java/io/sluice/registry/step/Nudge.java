package io.sluice.registry.step;

import io.sluice.common.queue.Publisher;
import io.sluice.common.step.StepMessage;
import io.sluice.registry.admission.Admission;
import io.sluice.registry.admission.Changes;
import io.sluice.registry.fleet.Catalogue;
import io.sluice.registry.fleet.Workers;
import java.util.Optional;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Component;

/** Moves on whatever only time can move: paused steps, rested sources, and steps whose message was lost. */
@Component
public class Nudge {
    private static final int LONGEST_PATIENCE_SECONDS = 30;

    private final JdbcClient db;
    private final Steps steps;
    private final Changes changes;
    private final Workers workers;
    private final Catalogue catalogue;
    private final Publisher publisher;

    Nudge(JdbcClient db, Steps steps, Changes changes, Workers workers, Catalogue catalogue, Publisher publisher) {
        this.db = db;
        this.steps = steps;
        this.changes = changes;
        this.workers = workers;
        this.catalogue = catalogue;
        this.publisher = publisher;
    }

    @Scheduled(fixedDelay = 500)
    public void pass() {
        publisher.offer(changes.make(() -> {
            steps.due(StepState.PAUSED).forEach(steps::wake);
            return steps.due(StepState.ADMITTED).stream()
                    .flatMap(step -> again(step).stream())
                    .toList();
        }));
    }

    /** A worker that dies announces nothing, so its versions leave the catalogue here. */
    @Scheduled(fixedDelay = 5_000)
    void refreshCatalogue() {
        changes.run(catalogue::refresh);
    }

    /** With no worker to read them, messages would only pile up, so the step goes back to the backlog. */
    private Optional<StepMessage> again(StepRow step) {
        if (workers.slots().getOrDefault(step.lane(), 0) == 0) {
            steps.wake(step);
            return Optional.empty();
        }
        db.sql(
                        "UPDATE step SET publishes = publishes + 1, due_at = NOW(6) + INTERVAL LEAST(publishes * ?, ?) SECOND WHERE id = ?")
                .params(Admission.FIRST_PATIENCE.toSeconds(), LONGEST_PATIENCE_SECONDS, step.id())
                .update();
        return Optional.of(new StepMessage(step.taskId(), step.id(), step.lane()));
    }
}

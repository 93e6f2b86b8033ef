package io.sluice.registry.step;

import io.sluice.common.registry.WorkerRoutes;
import io.sluice.common.step.Announcement;
import io.sluice.common.step.Heartbeat;
import io.sluice.registry.admission.Changes;
import io.sluice.registry.fleet.Catalogue;
import io.sluice.registry.fleet.Workers;
import io.sluice.registry.retention.Sweeps;
import org.springframework.web.bind.annotation.RestController;

@RestController
public class WorkerController implements WorkerRoutes {
    private final Changes changes;
    private final Workers workers;
    private final Catalogue catalogue;
    private final Leases leases;
    private final Outcomes outcomes;
    private final Sweeps sweeps;

    WorkerController(
            Changes changes, Workers workers, Catalogue catalogue, Leases leases, Outcomes outcomes, Sweeps sweeps) {
        this.changes = changes;
        this.workers = workers;
        this.catalogue = catalogue;
        this.leases = leases;
        this.outcomes = outcomes;
        this.sweeps = sweeps;
    }

    @Override
    public void announce(Announcement announcement) {
        if (!workers.touch(announcement)) {
            changes.run(() -> {
                workers.record(announcement);
                catalogue.learn(announcement.datasets());
            });
        }
    }

    @Override
    public void leave(String workerId) {
        changes.run(() -> {
            workers.remove(workerId);
            catalogue.refresh();
        });
    }

    @Override
    public Claimed claim(Claim claim) {
        return new Claimed(
                changes.makeWithoutAdmission(() -> leases.claim(claim)).orElse(null));
    }

    @Override
    public Heartbeat.Reply heartbeat(Heartbeat heartbeat) {
        return leases.renew(heartbeat);
    }

    @Override
    public void uploadStarted(StartedUpload upload) {
        sweeps.noteUpload(upload.objectKey(), upload.uploadId());
    }

    @Override
    public Finished finish(Finish finish) {
        return new Finished(changes.make(() -> outcomes.report(finish.lease(), finish.outcome())));
    }
}

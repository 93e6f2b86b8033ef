package io.sluice.registry.task;

import io.sluice.common.api.Caller;
import io.sluice.common.api.ExportRequest;
import io.sluice.common.api.Problem;
import io.sluice.common.imports.ImportRequest;
import io.sluice.common.registry.TaskRoutes;
import io.sluice.common.step.DatasetInfo;
import io.sluice.registry.RegistrySettings;
import io.sluice.registry.admission.Changes;
import io.sluice.registry.admission.Limits;
import io.sluice.registry.fleet.Catalogue;
import io.sluice.registry.request.ExportRequests;
import io.sluice.registry.request.Priorities;
import io.sluice.registry.request.TaskNames;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Accepts a user's own request, once. */
@Component
final class Submissions {
    private static final int RETRY_AFTER_SECONDS = 30;

    private record Recorded(TaskRow task, boolean isNew) {}

    private final Catalogue catalogue;
    private final Tasks tasks;
    private final Lifecycle lifecycle;
    private final Limits limits;
    private final Changes changes;
    private final TaskViews views;
    private final Duration retention;

    Submissions(
            Catalogue catalogue,
            Tasks tasks,
            Lifecycle lifecycle,
            Limits limits,
            Changes changes,
            TaskViews views,
            RegistrySettings settings) {
        this.catalogue = catalogue;
        this.tasks = tasks;
        this.lifecycle = lifecycle;
        this.limits = limits;
        this.changes = changes;
        this.views = views;
        this.retention = settings.retention();
    }

    TaskRoutes.Accepted export(Caller caller, TaskRoutes.NewExport export) {
        ExportRequest request = export.request().withoutPassword();
        Idempotency idempotency = Idempotency.of(export.idempotencyKey(), request);
        return accept(caller, idempotency, () -> {
            DatasetInfo dataset = catalogue.require(request.dataset(), caller);
            ExportRequests.checkPassword(export.request().password(), dataset);
            if (export.request().password() != null) {
                throw Problem.invalid("password", "this release cannot encrypt files; leave the field out.");
            }
            return new NewTask(
                    caller,
                    TaskNames.of(request.name(), dataset),
                    Priorities.of(request.priority()),
                    request,
                    Resolved.export(request, dataset, caller),
                    null,
                    retention,
                    idempotency);
        });
    }

    TaskRoutes.Accepted upload(Caller caller, TaskRoutes.NewImport upload) {
        ImportRequest request = upload.request();
        Idempotency idempotency = Idempotency.of(
                upload.idempotencyKey(),
                List.of(request, String.valueOf(upload.upload().sha256())));
        return accept(caller, idempotency, () -> {
            DatasetInfo dataset = catalogue.require(request.dataset(), caller);
            return new NewTask(
                    caller,
                    TaskNames.of(request.name(), dataset),
                    Priorities.of(null),
                    request,
                    Resolved.upload(request, upload.upload(), dataset, caller),
                    null,
                    retention,
                    idempotency);
        });
    }

    /** Inside a change. */
    void requireRoom(String tenant) {
        int limit = limits.ofTenant(tenant).queued();
        if (tasks.unfinishedClicks(tenant) >= limit) {
            throw new Problem(
                    429,
                    "queue-full",
                    "This tenant may have " + limit + " unfinished tasks. Wait for some to finish, or cancel them.",
                    Map.of(Problem.RETRY_AFTER, RETRY_AFTER_SECONDS));
        }
    }

    private TaskRoutes.Accepted accept(Caller caller, @Nullable Idempotency idempotency, Supplier<NewTask> checked) {
        // A repeat is answered even if the request would be refused today.
        Changes.Made<Recorded> made = earlier(caller, idempotency)
                .map(repeat -> new Changes.Made<>(repeat, List.of()))
                .orElseGet(() -> {
                    NewTask task = checked.get();
                    return changes.makeUnpublished(() -> earlier(caller, idempotency)
                            .orElseGet(() -> {
                                requireRoom(caller.tenant());
                                return new Recorded(lifecycle.create(task), true);
                            }));
                });
        return new TaskRoutes.Accepted(
                views.of(made.value().task()), made.value().isNew(), made.admitted());
    }

    private Optional<Recorded> earlier(Caller caller, @Nullable Idempotency idempotency) {
        if (idempotency == null) {
            return Optional.empty();
        }
        return tasks.withKey(caller, idempotency.key()).map(task -> {
            if (!idempotency.hash().equals(task.requestHash())) {
                throw new Problem(
                        422,
                        "idempotency-key-reused",
                        "This Idempotency-Key was used for another request; send a new key.");
            }
            return new Recorded(task, false);
        });
    }
}

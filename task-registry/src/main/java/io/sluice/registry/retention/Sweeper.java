package io.sluice.registry.retention;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toSet;

import io.sluice.common.storage.ObjectKeys;
import io.sluice.common.storage.ObjectStore;
import io.sluice.registry.admission.Changes;
import io.sluice.registry.step.Steps;
import io.sluice.registry.store.Columns;
import io.sluice.registry.task.TaskRow;
import io.sluice.registry.task.Tasks;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Component;

/** Removes from the bucket what no task needs. It lists first and asks afterwards, so nothing new is taken for stray. */
@Component
public class Sweeper {
    /** An upload is stored before its task is recorded. */
    private static final Duration GRACE = Duration.ofHours(1);

    private final JdbcClient db;
    private final ObjectStore store;
    private final Sweeps sweeps;
    private final Tasks tasks;
    private final Steps steps;
    private final Changes changes;

    Sweeper(JdbcClient db, ObjectStore store, Sweeps sweeps, Tasks tasks, Steps steps, Changes changes) {
        this.db = db;
        this.store = store;
        this.sweeps = sweeps;
        this.tasks = tasks;
        this.steps = steps;
        this.changes = changes;
    }

    @Scheduled(fixedDelay = 500)
    public void sweepAsked() {
        sweeps.pending().stream().collect(groupingBy(Sweeps.Sweep::prefix)).forEach((prefix, asked) -> {
            if (prefix.startsWith(ObjectKeys.TASKS)) {
                sweepTask(ObjectKeys.taskOf(prefix), store.list(prefix));
            } else {
                sweepUpload(prefix);
            }
            sweeps.finish(asked);
        });
    }

    /** Finds what nobody asked about, as when a worker that had lost its lease stored a file and then died. */
    @Scheduled(initialDelayString = "1m", fixedDelayString = "${sluice.orphan-sweep:1h}")
    public void sweepOrphans() {
        walk(
                ObjectKeys.TASKS,
                page -> page.stream()
                        .collect(groupingBy(entry -> ObjectKeys.taskOf(entry.key())))
                        .forEach(this::sweepTask));
        sweeps.uploadsUnder(ObjectKeys.TASKS).stream()
                .map(upload -> ObjectKeys.taskOf(upload.objectKey()))
                .distinct()
                .forEach(task -> sweepTask(task, List.of()));
        Instant old = db.sql("SELECT NOW(6) AS now")
                .query((row, n) -> Columns.instant(row, "now"))
                .single()
                .minus(GRACE);
        walk(
                ObjectKeys.UPLOADS,
                page -> page.stream()
                        .filter(entry -> entry.modifiedAt().isBefore(old))
                        .forEach(entry -> sweepUpload(entry.key())));
    }

    private void sweepTask(String taskId, List<ObjectStore.Entry> objects) {
        List<Sweeps.OpenUpload> uploads = sweeps.uploadsUnder(ObjectKeys.ofTask(taskId));
        if (objects.isEmpty() && uploads.isEmpty()) {
            return;
        }
        // Under the lock, since the task and its steps must be seen at one moment.
        Predicate<String> needed = changes.makeWithoutAdmission(() -> neededBy(taskId));
        for (Sweeps.OpenUpload upload : uploads) {
            if (!needed.test(upload.objectKey())) {
                store.abortUpload(upload.objectKey(), upload.uploadId());
                sweeps.forget(upload);
            } else if (objects.stream().anyMatch(object -> object.key().equals(upload.objectKey()))) {
                sweeps.forget(upload);
            }
        }
        store.delete(objects.stream()
                .map(ObjectStore.Entry::key)
                .filter(needed.negate())
                .toList());
    }

    private Predicate<String> neededBy(String taskId) {
        TaskRow task = tasks.find(taskId).orElse(null);
        if (task == null || task.status().hasEnded()) {
            return key -> task != null && key.equals(task.objectKey());
        }
        Set<String> live = steps.liveAttempts(taskId).stream()
                .map(lease -> ObjectKeys.ofAttempt(taskId, lease))
                .collect(toSet());
        return key -> live.contains(key.substring(0, key.lastIndexOf('/') + 1));
    }

    /** A failed or cancelled import keeps its file for as long as it can be retried. */
    private void sweepUpload(String key) {
        boolean needed = db.sql("""
                SELECT EXISTS (SELECT 1 FROM task WHERE upload_key = ?
                  AND (deadline_at IS NOT NULL OR (status IN ('FAILED', 'CANCELLED') AND expires_at > NOW(6))))""").params(key).query(Boolean.class).single();
        if (!needed) {
            store.delete(List.of(key));
        }
    }

    private void walk(String prefix, Consumer<List<ObjectStore.Entry>> visitor) {
        for (var page = store.list(prefix, null);
                !page.isEmpty();
                page = store.list(prefix, page.get(page.size() - 1).key())) {
            visitor.accept(page);
        }
    }
}

package io.sluice.registry;

import static io.sluice.common.gateway.batch.RunStatus.CANCELLED;
import static io.sluice.common.gateway.batch.RunStatus.FAILED;
import static io.sluice.common.gateway.batch.RunStatus.QUEUED;
import static io.sluice.common.gateway.batch.RunStatus.RUNNING;
import static io.sluice.common.gateway.batch.RunStatus.SKIPPED;
import static io.sluice.common.gateway.batch.RunStatus.SUCCEEDED;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.sluice.common.gateway.api.RetryRequest;
import io.sluice.common.gateway.api.SourceLimits;
import io.sluice.common.gateway.api.Task;
import io.sluice.common.gateway.api.TaskStatus;
import io.sluice.common.gateway.api.TenantLimits;
import io.sluice.common.gateway.batch.Batch;
import io.sluice.common.gateway.batch.BatchQuery;
import io.sluice.common.gateway.batch.BatchRetry;
import io.sluice.common.gateway.batch.BatchTenant;
import io.sluice.common.gateway.routes.AuditRoutes;
import io.sluice.common.worker.Assignment;
import io.sluice.common.worker.Roster;
import io.sluice.model.caller.Caller;
import io.sluice.model.job.Condition;
import io.sluice.model.job.ExportJob;
import io.sluice.model.problem.Problem;
import io.sluice.model.step.Outcome;
import io.sluice.model.step.Wait;
import io.sluice.registry.batch.ForgetBatches;
import io.sluice.registry.retention.Retention;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BatchesIT extends BatchFixture {

    @Test
    void eachTenantsStepsRunInOrderInTheBulkLane() {
        Batch batch = batch(3, LEDGER, CALLS);
        assertThat(batch.status()).isEqualTo(TaskStatus.QUEUED);
        assertThat(batch.counts()).containsEntry(QUEUED, 6L);

        FakeWorker worker = worker(4, 8);
        chores();
        List<Assignment> first = worker.claimAll();
        chores();
        assertThat(first).extracting(Assignment::dataset).containsExactly("ledger", "ledger", "ledger");
        assertThat(now(batch).counts()).containsEntry(RUNNING, 3L).containsEntry(QUEUED, 3L);

        first.forEach(worker::deliver);
        assertThat(work(worker)).extracting(Assignment::dataset).containsExactly("calls", "calls", "calls");
        assertThat(now(batch).status()).isEqualTo(TaskStatus.SUCCEEDED);
        assertThat(now(batch).counts()).containsEntry(SUCCEEDED, 6L);
        assertThat(DB.column("SELECT DISTINCT lane FROM step")).containsExactly("BULK");
        assertThat(batchEvents()).containsExactly("batch.requested", "batch.started", "batch.succeeded");
    }

    @Test
    void theChoresDoNotReadTheTenantsThatWaitWhileTheStatisticsAreStale() {
        withStaleStatistics("run", () -> {
            worker(0, 1);
            batch(3_000, LEDGER);
            chores();
            chores();
            long before = rowsRead();

            chores();

            assertThat(rowsRead() - before).isLessThan(1_000);
        });
    }

    @Test
    void thePeriodIsFilledInAndReadInTheBatchsZone() {
        submit(OPERATOR, """
                {'timeZone': 'Asia/Shanghai', 'retention': 'P30D', 'steps': [{'name': 'a', 'export': {
                  'dataset': 'ledger', 'name': '{tenant} {period} to {lastDay} {mine} $1',
                  'filters': {'booked_at': {'gte': '{start}', 'lt': '{end}'}}}}]}""");

        Assignment step = work(worker(0, 1)).get(0);

        assertThat(step.taskName()).isEqualTo("1 2026-01 to 2026-01-31 {mine} $1");
        assertThat(((ExportJob) step.job()).conditions())
                .flatExtracting(Condition::values)
                .containsExactlyInAnyOrder("2025-12-31 16:00:00.000000", "2026-01-31 16:00:00.000000");
        assertThat(DB.number("SELECT retention FROM task"))
                .isEqualTo(Duration.ofDays(30).toSeconds());
    }

    @Test
    void aStepRunsByHowTheLastOneThatRanEnded() {
        Batch batch = batch(2, LEDGER, step("next", "succeeded"), step("mend", "failed"), step("tidy", "always"));

        work(worker(0, 4), step -> step.tenant().equals("2") && step.dataset().equals("ledger"));

        assertThat(statuses(tenants(batch).get(0))).containsExactly(SUCCEEDED, SUCCEEDED, SKIPPED, SUCCEEDED);
        assertThat(statuses(tenants(batch).get(1))).containsExactly(FAILED, SKIPPED, SUCCEEDED, SUCCEEDED);
        assertThat(now(batch).status()).isEqualTo(TaskStatus.FAILED);
        assertThat(now(batch).tenantCounts()).containsEntry(SUCCEEDED, 1L).containsEntry(FAILED, 1L);
        assertThat(BATCHES.tenants(OPERATOR, batch.id(), FAILED, null, null, null)
                        .items())
                .extracting(BatchTenant::tenant)
                .containsExactly("2");
    }

    @Test
    void aRetryRunsOnlyWhatFailedOrWasSkipped() {
        Batch batch = batch(4, LEDGER, CALLS);
        FakeWorker worker = worker(0, 4);
        work(worker, step -> Set.of("2 ledger", "3 calls").contains(label(step)));
        String failedTask = tenants(batch).get(1).steps().get(0).task();

        assertThat(BATCHES.retry(OPERATOR, batch.id(), BatchRetry.PLAIN).counts())
                .containsEntry(QUEUED, 3L)
                .containsEntry(SUCCEEDED, 5L);

        assertThat(work(worker))
                .extracting(BatchesIT::label)
                .containsExactlyInAnyOrder("2 ledger", "2 calls", "3 calls");
        assertThat(now(batch).status()).isEqualTo(TaskStatus.SUCCEEDED);
        assertThat(tenants(batch).get(1).steps().get(0).task()).isEqualTo(failedTask);
        assertThat(refusal(() -> BATCHES.retry(OPERATOR, batch.id(), BatchRetry.PLAIN))
                        .code())
                .isEqualTo("not-retryable");
    }

    @Test
    void aCancelStopsTheRestAndARetryTakesItUp() {
        Batch batch = batch(110, LEDGER, CALLS);
        FakeWorker worker = worker(0, 2);
        chores();
        List<Assignment> running = worker.claimAll();
        worker.deliver(running.get(0));

        Batch cancelled = BATCHES.cancel(OPERATOR, batch.id());

        assertThat(cancelled.status()).isEqualTo(TaskStatus.CANCELLED);
        assertThat(cancelled.counts()).containsEntry(SUCCEEDED, 1L).containsEntry(CANCELLED, 219L);
        assertThat(worker.beat(running.get(1), 0)).isFalse();
        worker.finish(running.get(1), FAILURE);
        assertThat(worker.claimAll()).isEmpty();

        // Before the events of the cancel have been followed.
        BATCHES.retry(OPERATOR, batch.id(), BatchRetry.PLAIN);
        assertThat(work(worker)).hasSize(219);
        assertThat(now(batch).counts()).containsEntry(SUCCEEDED, 220L);
        assertThat(refusal(() -> BATCHES.cancel(OPERATOR, batch.id())).code()).isEqualTo("already-ended");
    }

    @Test
    void aTaskThatIsRetriedByItselfTakesItsTenantOn() {
        Batch batch = batch(1, LEDGER, CALLS);
        FakeWorker worker = worker(0, 1);
        String task = work(worker, step -> true).get(0).taskId();

        TASKS.retry(ADMIN, task, RetryRequest.PLAIN);
        chores();
        assertThat(now(batch).status()).isEqualTo(TaskStatus.RUNNING);

        assertThat(work(worker)).extracting(BatchesIT::label).containsExactly("1 ledger", "1 calls");
        assertThat(now(batch).status()).isEqualTo(TaskStatus.SUCCEEDED);
    }

    @Test
    void onlyAnOperatorRetriesATaskletOfTheOperators() {
        FakeWorker worker = worker(0, 1).announce(Datasets.ALL, "close");
        batch(1, "{'name': 'a', 'tasklet': 'close'}");
        String task = work(worker, step -> true).get(0).taskId();

        assertThat(refusal(() -> TASKS.retry(ADMIN, task, RetryRequest.PLAIN)).status())
                .isEqualTo(403);
        assertThat(TASKS.retry(OPERATOR, task, RetryRequest.PLAIN).status()).isEqualTo(TaskStatus.QUEUED);
    }

    @Test
    void aDeletedTaskNeitherHangsTheBatchNorLeavesItsSummary() {
        Batch batch = batch(2, LEDGER);
        chores();
        TASKS.delete(OPERATOR, tenants(batch).get(1).steps().get(0).task());
        TASKS.delete(OPERATOR, work(worker(0, 1)).get(0).taskId());
        chores();

        assertThat(now(batch).status()).isEqualTo(TaskStatus.CANCELLED);
        assertThat(tenants(batch)).extracting(BatchTenant::status).containsExactly(SUCCEEDED, CANCELLED);
        assertThat(tenants(batch).get(0).steps().get(0).rows()).isEqualTo(7);
        assertThat(tenants(batch).get(0).steps().get(0).totals()).containsEntry("amount", "1.50");
    }

    @Test
    void aTenantWhomTheDatasetRefusesFailsAlone() {
        Batch batch = submit(OPERATOR, "{'tenants': ['租户 😀', 2]}");

        assertThat(work(worker(0, 2))).extracting(Assignment::tenant).containsExactly("2");
        assertThat(tenants(batch).get(0).tenant()).isEqualTo("租户 😀");
        assertThat(tenants(batch).get(0).steps().get(0).error().code()).isEqualTo("invalid-tenant");
        assertThat(now(batch).status()).isEqualTo(TaskStatus.FAILED);
    }

    @Test
    void aLargeBatchIsFedInGraduallyAndListedInPages() {
        Batch batch = batch(5_000, LEDGER, CALLS);
        worker(0, 4);
        chores();
        chores();

        assertThat(DB.number("SELECT COUNT(*) FROM task")).isEqualTo(104);
        assertThat(now(batch).counts()).containsEntry(QUEUED, 10_000L);
        String next = BATCHES.tenants(OPERATOR, batch.id(), null, null, 2, null).nextPageToken();
        assertThat(BATCHES.tenants(OPERATOR, batch.id(), null, null, 2, next).items())
                .extracting(BatchTenant::tenant)
                .containsExactly("3", "4");
    }

    @Test
    void aTenantThatWasServedLatelyIsNotPassedByEveryNewcomer() {
        FakeWorker worker = worker(0, 1);
        submit(OPERATOR, "{'name': 'earlier', 'tenants': [3]}");
        work(worker);

        batch(6, LEDGER);

        assertThat(work(worker)).extracting(Assignment::tenant).containsExactly("1", "2", "3", "4", "5", "6");
    }

    @Test
    void tenantsWhoseCapIsZeroHoldNobodyUp() {
        for (int tenant = 1; tenant <= 104; tenant++) {
            OPERATIONS.limitTenant(OPERATOR, String.valueOf(tenant), new TenantLimits(null, 0, null, null));
        }
        batch(105, LEDGER);
        FakeWorker worker = worker(0, 1);
        chores();

        assertThat(work(worker)).extracting(Assignment::tenant).containsExactly("105");
    }

    @Test
    void aClickIsNotRefusedAndPassesTheBatchAtEachOfItsSteps() {
        OPERATIONS.limitTenant(OPERATOR, "7", new TenantLimits(null, null, 1, null));
        batch(20, LEDGER);
        FakeWorker worker = worker(1, 1);
        chores();
        Assignment ofBatch = worker.claimOne();

        Task click = export(caller("7", "bob"));
        worker.plan(worker.claimOne());
        worker.deliver(ofBatch);
        Assignment split = worker.claimOne();
        worker.split(split, 1);
        Assignment part = worker.claimOne();

        assertThat(List.of(split, part)).extracting(Assignment::taskId).containsOnly(click.id());
    }

    @Test
    void batchesAndClicksShareTheSourcesLimits() {
        OPERATIONS.limitSource(OPERATOR, "main", new SourceLimits(null, 3, 1));
        FakeWorker worker = worker(1, 8);
        export(caller("9", "bob"), "{'dataset': 'ledger', 'consistency': 'snapshot'}");
        worker.plan(worker.claimOne());
        batch(3, "{'name': 'a', 'export': {'dataset': 'ledger', 'consistency': 'snapshot'}}");
        chores();
        assertThat(worker.claimOne().tenant()).isEqualTo("9");

        submit(OPERATOR, "{'name': 'other', 'tenants': [4, 5, 6]}");
        chores();
        assertThat(worker.claimAll()).hasSize(2);
    }

    @Test
    void aSecondSubmissionPointsAtTheFirst() {
        Batch first = submit(OPERATOR, "{}");

        Problem repeat = refusal(() -> submit(caller("0", "colleague", Caller.OPERATOR), "{'tenants': [2]}"));

        assertThat(repeat.status()).isEqualTo(409);
        assertThat(repeat.properties()).containsEntry("batch", first.id());
        assertThat(submit(OPERATOR, "{'revision': 2}").revision()).isEqualTo(2);
        assertThat(submit(OPERATOR, "{'period': '2026-02'}").period()).isEqualTo("2026-02");
        assertThat(submit(ADMIN, "{'tenants': null}").owner()).isEqualTo("1");
    }

    @Test
    void aTenantAdminHasBatchesForTheirOwnTenantOnly() {
        Batch ofOperators = submit(OPERATOR, "{}");
        Batch own = submit(ADMIN, "{}");
        Caller stranger = caller("2", "ann", Caller.TENANT_ADMIN);
        var everything = new BatchQuery(null, null, null, null, null, null);

        assertThat(BATCHES.list(ADMIN, everything).items())
                .extracting(Batch::id)
                .containsExactly(own.id());
        assertThat(BATCHES.list(OPERATOR, everything).items()).hasSize(2);
        assertThat(List.<Runnable>of(
                        () -> BATCHES.get(ADMIN, ofOperators.id()),
                        () -> BATCHES.get(caller("1", "ann"), own.id()),
                        () -> BATCHES.tenants(stranger, own.id(), null, null, null, null),
                        () -> BATCHES.cancel(stranger, own.id()),
                        () -> BATCHES.retry(stranger, own.id(), BatchRetry.PLAIN)))
                .allSatisfy(call -> assertThat(refusal(call).status()).isEqualTo(404));
        assertThat(List.<Runnable>of(
                        () -> submit(stranger, "{}"),
                        () -> submit(ADMIN, "{'tenants': {'query': 'all'}}"),
                        () -> submit(
                                ADMIN,
                                "{'steps': [{'name': 'a', 'import': {'dataset': 'customers', 'object': 'in/a.csv'}}]}"),
                        () -> submit(caller("1", "bob"), "{}")))
                .allSatisfy(call -> assertThat(refusal(call).status()).isEqualTo(403));
    }

    @Test
    void aTenantsAdminsSeeItsTasksAndTheOperatorsNamesakeDoesNot() {
        batch(1, LEDGER);
        String task = work(worker(0, 1)).get(0).taskId();

        assertThat(TASKS.get(ADMIN, task).name()).isEqualTo("Ledger entries 2026-01");
        assertThat(refusal(() -> TASKS.get(caller("1", OPERATOR.user()), task)).status())
                .isEqualTo(404);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            name                                 | {'name': ' '}
            tenants                              | {'tenants': ['acme']}
            tenants.query                        | {'tenants': {'query': 'nope'}}
            steps[0].tasklet                     | {'steps': [{'name': 'a', 'tasklet': 'nope'}]}
            steps[0].export.dataset              | {'steps': [{'name': 'a', 'export': {'dataset': 'nope'}}]}
            steps[0].export.dataset              | {'steps': [{'name': 'a', 'export': {'dataset': 'balances'}}]}
            steps[0].export.filters.booked_at.lt | {'steps': [{'name': 'a', 'export': {'dataset': 'ledger', 'filters': {'booked_at': {'lt': '{ende}'}}}}]}
            steps[0].import.object               | {'steps': [{'name': 'a', 'import': {'dataset': 'customers'}}]}
            steps[0].import.object               | {'steps': [{'name': 'a', 'import': {'dataset': 'customers', 'object': 'tasks/a/b.csv'}}]}
            steps[0].import.object               | {'steps': [{'name': 'a', 'import': {'dataset': 'customers', 'object': 'in/../tasks/a'}}]}
            """)
    void aMistakeIsRefusedAtSubmissionByItsField(String field, String changes) {
        Problem problem = refusal(() -> submit(OPERATOR, changes));

        assertThat(problem.status()).isEqualTo(400);
        assertThat(problem.properties()).containsEntry("field", field);
        assertThat(problem.detail()).startsWith(field + ": ");
        assertThat(DB.number("SELECT COUNT(*) FROM batch")).isZero();
    }

    @Test
    void aTaskletIsKnownWhileEveryWorkerIsDownAndFailsOnceNoneHasIt() {
        worker(0, 0).announce(Datasets.ALL, "close").stop();
        Batch batch = batch(1, "{'name': 'a', 'tasklet': 'close'}");
        chores();

        FakeWorker without = worker(0, 1);
        without.finish(without.claimOne(), new Outcome.Paused(Wait.VERSION));
        chores();

        assertThat(tenants(batch).get(0).steps().get(0).error().code()).isEqualTo("unknown-tasklet");
    }

    @Test
    void aQueryGivesTheTenantsAndTheirZones() {
        FakeWorker worker = worker(0, 4).announce(Datasets.ALL, Roster.TASKLET + "all");
        Batch batch = submit(OPERATOR, "{'tenants': {'query': 'all'}, 'timeZone': 'Europe/Berlin'}");
        work(worker, step -> true);
        assertThat(now(batch).error().code()).isEqualTo("query-failed");

        BATCHES.retry(OPERATOR, batch.id(), BatchRetry.PLAIN);
        answer(
                worker,
                new Roster.Member("5", "Asia/Tokyo"),
                new Roster.Member("6", null),
                new Roster.Member("7", "Moon"));

        assertThat(work(worker))
                .extracting(Assignment::tenant, step -> step.request().get("timeZone"))
                .containsExactlyInAnyOrder(tuple("5", "Asia/Tokyo"), tuple("6", "Europe/Berlin"));
        assertThat(tenants(batch).get(2).steps().get(0).error().message()).contains("\"Moon\" is not a time zone");
    }

    @Test
    void aQueryThatFindsNobodySucceeds() {
        FakeWorker worker = worker(0, 1).announce(Datasets.ALL, Roster.TASKLET + "all");
        Batch batch = submit(OPERATOR, "{'tenants': {'query': 'all'}}");
        answer(worker);
        chores();

        assertThat(now(batch).status()).isEqualTo(TaskStatus.SUCCEEDED);
    }

    @Test
    void anErasedTenantLeavesItsBatchesAndTheOperators() {
        Batch ofOperators = batch(2, LEDGER, CALLS);
        Batch own = submit(ADMIN, "{}");
        chores();

        REGISTRY.routes(AuditRoutes.class).erase(OPERATOR, "1");

        assertThat(work(worker(0, 2))).extracting(Assignment::tenant).containsOnly("2");
        assertThat(now(ofOperators).status()).isEqualTo(TaskStatus.SUCCEEDED);
        assertThat(tenants(ofOperators)).extracting(BatchTenant::tenant).containsExactly("2");
        assertThat(refusal(() -> now(own)).status()).isEqualTo(404);
    }

    @Test
    void anOldBatchGoesAfterItsLastTask() {
        Batch batch = submit(OPERATOR, "{'retention': 'P200D'}");
        work(worker(0, 1));

        ageBy(Duration.ofDays(150));
        assertThat(now(batch).status()).isEqualTo(TaskStatus.SUCCEEDED);

        ageBy(Duration.ofDays(51));
        assertThat(
                        DB.number(
                                "SELECT (SELECT COUNT(*) FROM batch) + (SELECT COUNT(*) FROM run) + (SELECT COUNT(*) FROM run_step)"))
                .isZero();
    }

    private static void ageBy(Duration time) {
        elapse(time);
        REGISTRY.bean(Retention.class).endWhatIsDue();
        REGISTRY.bean(Retention.class).prune();
        REGISTRY.bean(ForgetBatches.class).prune();
    }

    private static String step(String name, String runIf) {
        return "{'name': '" + name + "', 'runIf': '" + runIf + "', 'export': {'dataset': 'calls'}}";
    }

    private static String label(Assignment step) {
        return step.tenant() + " " + step.dataset();
    }
}

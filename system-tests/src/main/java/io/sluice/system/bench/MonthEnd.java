package io.sluice.system.bench;

import static java.util.Objects.requireNonNull;

import io.sluice.system.Api;
import io.sluice.system.Cluster;
import io.sluice.testing.Database;
import java.io.IOException;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.LongStream;

/** Hundreds of tenants export at once. What becomes of the other tenants' clicks, and of the business's database? */
final class MonthEnd implements Benchmark {
    static final String LEDGER = "{`dataset`: `ledger`}";

    private static final int USUAL_ROWS = 25_000;
    private static final int EAGER_ROWS = 1_000;
    private static final int IDLE_CLICKS = 120;
    private static final int CLICKS_BESIDE_NEIGHBOUR = 160;
    private static final long LARGE_TENANT = 1_000;
    private static final long EAGER_TENANT = 1_001;

    /** With the clicks that went on meanwhile. */
    private record Burst(DailyWork work, long tasks, long rows, double seconds, Map<String, Double> cpu) {
        double speed() {
            return rows / seconds;
        }
    }

    @Override
    public void run(Bench bench) throws SQLException, IOException {
        long tenants = bench.option("tenants", 300);
        long largeRows = bench.option("rows", 3_000_000);
        int smallTasks = Math.toIntExact(bench.option("small", 1_000));
        long warmUp = bench.option("warmUp", 4_000);
        Bench.check(
                tenants < LARGE_TENANT && smallTasks <= 1_000 && largeRows >= 1_000_000,
                "tenants must be under 1000, small at most 1000, and rows at least 1000000.");
        Cluster cluster = bench.start(Map.of());
        Bench.say("Loading the rows that are missing");
        List<Api> burst = new ArrayList<>();
        LongStream.rangeClosed(1, tenants)
                .forEach(tenant -> burst.add(cluster.as(bench.ledger(tenant, USUAL_ROWS), "bench")));
        Api large = cluster.as(bench.ledger(LARGE_TENANT, largeRows), "bench");
        burst.add(large);
        burst.addAll(Collections.nCopies(smallTasks, cluster.as(bench.ledger(EAGER_TENANT, EAGER_ROWS), "bench")));
        Collections.shuffle(burst, new Random(1));
        List<Click> clicks = Click.everyKind(bench, cluster);
        bench.ledger(Neighbour.TENANT, Neighbour.REPORT_ROWS);

        Bench.say("Warming up");
        long firstId = cluster.shop().number("SELECT MIN(id) FROM ledger_entry WHERE tenant_id = ?", LARGE_TENANT);
        String million = "{`dataset`: `ledger`, `filters`: {`id`: {`lt`: " + (firstId + 1_000_000) + "}}}";
        Bench.export(large, million);
        Clients.warmUp(cluster.registry(), warmUp, turn -> {
            Click click = clicks.get(turn % 20 < clicks.size() ? turn % 20 : 0);
            return click.tenant(turn / 20 + turn).export(click.request());
        });

        Bench.say("Measuring the idle cluster");
        double millionSeconds = Bench.seconds(Bench.export(large, million));
        double singleSpeed = largeRows / Bench.seconds(Bench.export(large, LEDGER));
        DailyWork idle = clickFor(IDLE_CLICKS, cluster, clicks);

        Database registry = cluster.registry();
        long burstRows = tenants * USUAL_ROWS + largeRows + (long) smallTasks * EAGER_ROWS;
        Bench.say("Month-end alone");
        Burst alone = clickThrough(burst, burstRows, cluster, clicks.subList(0, 1));

        DailyWork beside;
        Burst crowded;
        Gauges gauges;
        try (Neighbour neighbour = new Neighbour(cluster, bench.home())) {
            Bench.say("Beside a tenant's long reports and imports");
            beside = clickFor(CLICKS_BESIDE_NEIGHBOUR, cluster, clicks);

            Bench.say("Month-end beside them");
            gauges = new Gauges(cluster);
            try (gauges) {
                crowded = clickThrough(burst, burstRows, cluster, clicks);
            }
        }
        Clients.awaitAll(registry);

        printBursts(singleSpeed, alone, crowded);
        DailyWork busy = crowded.work();
        printClicks(idle, beside, busy);
        TextTable table = new TextTable("", "Idle", "Month-end", "Ratio");
        compare(table, "Clicks of all kinds, p99 (ms)", idle.clicks.percentile(99), busy.clicks.percentile(99));
        compare(table, "1M-row export against the clicks' p99 (ms)", millionSeconds * 1e3, busy.clicks.percentile(99));
        compare(table, "Primary's read and write, median (ms)", idle.transactions.median(), busy.transactions.median());
        compare(
                table,
                "Primary's read and write, p99 (ms)",
                idle.transactions.percentile(99),
                busy.transactions.percentile(99));
        table.print();
        String ofNeighbour = "SELECT COUNT(*) FROM task WHERE tenant = '" + Neighbour.TENANT + "' AND type = ?";
        TextTable totals = new TextTable("Month-end beside the neighbour", "")
                .row("The neighbour's reports", registry.number(ofNeighbour, "export"))
                .row("The neighbour's imports", registry.number(ofNeighbour, "import"))
                .row("The business's transactions on the primary", busy.transactions.count());
        gauges.report(totals);
        totals.print();
    }

    private static DailyWork clickFor(int count, Cluster cluster, List<Click> clicks) throws SQLException {
        try (DailyWork work = new DailyWork(cluster, clicks)) {
            Cluster.eventually("the clicks").until(() -> work.clicksSent() >= count);
            return work;
        }
    }

    /** The clicks go from when each tenant of the burst has had a first step, until all have finished. */
    private static Burst clickThrough(List<Api> burst, long burstRows, Cluster cluster, List<Click> clicks)
            throws SQLException {
        Database registry = cluster.registry();
        String since = " FROM task WHERE tenant <> '" + Neighbour.TENANT + "' AND seq > "
                + registry.number("SELECT MAX(seq) FROM task");
        String ofBurst = since + " AND tenant + 0 < " + Click.FIRST_TENANT;
        Usage usage = new Usage(cluster, Usage.ALL);
        Clients.call(burst.size(), number -> burst.get(number).export(LEDGER));
        awaitNone(
                registry,
                "SELECT COUNT(DISTINCT tenant) - COUNT(DISTINCT IF(started_at IS NULL, NULL, tenant))" + ofBurst);
        DailyWork work = new DailyWork(cluster, clicks);
        try (work) {
            awaitNone(registry, "SELECT COUNT(*)" + ofBurst + " AND deadline_at IS NOT NULL");
        }
        long rows = registry.number("SELECT SUM(result ->> '$.rows')" + ofBurst);
        Bench.check(rows == burstRows, "the results have " + rows + " rows, not " + burstRows + ".");
        return new Burst(
                work,
                registry.number("SELECT COUNT(*)" + since),
                registry.number("SELECT SUM(result ->> '$.rows')" + since),
                registry.number("SELECT TIMESTAMPDIFF(MICROSECOND, MIN(created_at), MAX(finished_at))" + since) / 1e6,
                usage.seconds());
    }

    private static void printBursts(double singleSpeed, Burst alone, Burst crowded) {
        TextTable table = new TextTable("Month-end", "Alone", "Beside the neighbour")
                .row("Tasks, all succeeded", alone.tasks(), crowded.tasks())
                .row("Their rows", alone.rows(), crowded.rows())
                .row("Seconds", alone.seconds(), crowded.seconds())
                .row("Rows/s", alone.speed(), crowded.speed())
                .row("Against one export's", alone.speed() / singleSpeed, crowded.speed() / singleSpeed);
        alone.cpu()
                .forEach((member, time) -> table.row(
                        "CPU seconds of " + member,
                        time,
                        requireNonNull(crowded.cpu().get(member))));
        table.print();
    }

    private static void printClicks(DailyWork idle, DailyWork beside, DailyWork busy) {
        TextTable table =
                new TextTable("Click, median (ms)", "Idle", "Beside the neighbour", "Ratio", "Month-end", "Ratio");
        idle.byKind.forEach((click, atRest) -> {
            double near = beside.byKind.getOrDefault(click, new Samples()).median();
            double most = busy.byKind.getOrDefault(click, new Samples()).median();
            table.row(click.kind(), atRest.median(), near, near / atRest.median(), most, most / atRest.median());
        });
        table.print();
    }

    private static void compare(TextTable table, String what, double idle, double busy) {
        table.row(what, idle, busy, busy / idle);
    }

    private static void awaitNone(Database registry, String count) {
        Cluster.eventually(count)
                .forever()
                .pollInterval(Duration.ofSeconds(1))
                .until(() -> registry.number(count) == 0);
    }
}

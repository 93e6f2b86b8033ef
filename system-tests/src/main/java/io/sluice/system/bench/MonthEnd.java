package io.sluice.system.bench;

import io.sluice.system.Api;
import io.sluice.system.Cluster;
import io.sluice.testing.Database;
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
    private static final int CLICK_ROWS = 1_000;
    private static final int IDLE_CLICKS = 80;
    private static final long LARGE_TENANT = 1_000;
    private static final long EAGER_TENANT = 1_001;
    private static final long FIRST_CLICKER = 2_001;
    private static final int CLICKERS = 20;

    @Override
    public void run(Bench bench) throws SQLException {
        long tenants = bench.option("tenants", 300);
        long largeRows = bench.option("rows", 3_000_000);
        int smallTasks = Math.toIntExact(bench.option("small", 1_000));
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
        burst.addAll(Collections.nCopies(smallTasks, cluster.as(bench.ledger(EAGER_TENANT, CLICK_ROWS), "bench")));
        Collections.shuffle(burst, new Random(1));
        List<Api> clickers = LongStream.range(FIRST_CLICKER, FIRST_CLICKER + CLICKERS)
                .mapToObj(tenant -> cluster.as(bench.ledger(tenant, CLICK_ROWS), "bench"))
                .toList();

        Bench.say("Warming up");
        long firstId = cluster.shop().number("SELECT MIN(id) FROM ledger_entry WHERE tenant_id = ?", LARGE_TENANT);
        String million = "{`dataset`: `ledger`, `filters`: {`id`: {`lt`: " + (firstId + 1_000_000) + "}}}";
        Bench.export(large, million);
        Clients.call(500, number -> clickers.get(number % CLICKERS).export(LEDGER));
        Clients.awaitAll(cluster.registry());

        Bench.say("Measuring the idle cluster");
        double millionSeconds = Bench.seconds(Bench.export(large, million));
        double singleSpeed = largeRows / Bench.seconds(Bench.export(large, LEDGER));
        DailyWork idle = new DailyWork(cluster, clickers);
        try (idle) {
            Cluster.eventually("the clicks").until(() -> idle.clicksSent() >= IDLE_CLICKS);
        }

        Bench.say("Month-end");
        Database registry = cluster.registry();
        String since = " FROM task WHERE seq > " + registry.number("SELECT MAX(seq) FROM task");
        String ofBurst = since + " AND tenant + 0 < " + FIRST_CLICKER;
        Usage usage = new Usage(cluster, Usage.ALL);
        Gauges gauges = new Gauges(cluster);
        DailyWork busy;
        try (gauges) {
            Clients.call(burst.size(), number -> burst.get(number).export(LEDGER));
            awaitNone(
                    registry,
                    "SELECT COUNT(DISTINCT tenant) - COUNT(DISTINCT IF(started_at IS NULL, NULL, tenant))" + ofBurst);
            busy = new DailyWork(cluster, clickers);
            try (busy) {
                awaitNone(registry, "SELECT COUNT(*)" + ofBurst + " AND deadline_at IS NOT NULL");
            }
        }
        Map<String, Double> used = usage.seconds();
        Clients.awaitAll(registry);
        long rows = registry.number("SELECT SUM(result ->> '$.rows')" + since);
        long expected = tenants * USUAL_ROWS + largeRows + (long) (smallTasks + busy.clicks.count()) * CLICK_ROWS;
        Bench.check(rows == expected, "the results have " + rows + " rows, not " + expected + ".");
        double seconds =
                registry.number("SELECT TIMESTAMPDIFF(MICROSECOND, MIN(created_at), MAX(finished_at))" + since) / 1e6;

        Table table = new Table("", "Idle", "Month-end", "Ratio");
        compare(table, "Click, median (ms)", idle.clicks.median(), busy.clicks.median());
        compare(table, "Click, p99 (ms)", idle.clicks.percentile(99), busy.clicks.percentile(99));
        compare(table, "1M-row export against the clicks' p99 (ms)", millionSeconds * 1e3, busy.clicks.percentile(99));
        compare(table, "Rows/s: one export against all", singleSpeed, rows / seconds);
        compare(table, "Primary's read and write, median (ms)", idle.transactions.median(), busy.transactions.median());
        compare(
                table,
                "Primary's read and write, p99 (ms)",
                idle.transactions.percentile(99),
                busy.transactions.percentile(99));
        table.print();
        Table totals = new Table("Month-end", "")
                .row("Tasks, all succeeded", burst.size() + busy.clicks.count())
                .row("Clicks among them", busy.clicks.count())
                .row("Rows, all accounted for", rows)
                .row("Seconds", seconds)
                .row("The business's transactions on the primary", busy.transactions.count());
        gauges.report(totals);
        used.forEach((member, time) -> totals.row("CPU seconds of " + member, time));
        totals.print();
    }

    private static void compare(Table table, String what, double idle, double busy) {
        table.row(what, idle, busy, busy / idle);
    }

    private static void awaitNone(Database registry, String count) {
        Cluster.eventually(count)
                .forever()
                .pollInterval(Duration.ofSeconds(1))
                .until(() -> registry.number(count) == 0);
    }
}

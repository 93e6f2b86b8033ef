package io.sluice.system.bench;

import io.sluice.common.gateway.api.Task;
import io.sluice.system.Api;
import io.sluice.system.Cluster;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.stream.LongStream;

/** How many small exports one registry gets through, and which process spends what on each. */
final class SmallExports implements Benchmark {
    private static final int TENANTS = 20;

    private record Run(int exports, double seconds, Map<String, Double> cpu) {
        double rate() {
            return exports / seconds;
        }

        double busyCores() {
            return cpu.values().stream().mapToDouble(Double::doubleValue).sum() / seconds;
        }
    }

    @Override
    public void run(Bench bench) {
        Optional<Run> other = bench.against(SmallExports::measure);
        Run own = measure(bench);
        other.ifPresent(run -> print("The other build", run));
        print("This build", own);
        other.ifPresent(run -> System.out.println(
                TextTable.format("%nThis build finishes %.2f times as many a second.", own.rate() / run.rate())));
    }

    private static Run measure(Bench bench) {
        int exports = Math.toIntExact(bench.option("exports", 4_000));
        long warmUp = bench.option("warmUp", 8_000);
        long rows = bench.option("rows", 1_000);
        Cluster cluster = bench.start(Map.of());
        List<Api> tenants = LongStream.rangeClosed(1, TENANTS)
                .mapToObj(tenant -> cluster.as(bench.ledger(tenant, rows), "bench"))
                .toList();
        IntFunction<Task> export = number -> tenants.get(number % TENANTS).export(MonthEnd.LEDGER);

        Clients.warmUp(cluster.registry(), warmUp, export);
        Bench.say("Measuring");
        Usage usage = new Usage(cluster, Usage.ALL);
        double seconds = Clients.secondsFor(cluster.registry(), exports, export);
        return new Run(exports, seconds, usage.seconds());
    }

    private static void print(String build, Run run) {
        TextTable table =
                new TextTable(build, "").row("Exports a second", run.rate()).row("Cores busy", run.busyCores());
        run.cpu().forEach((member, time) -> table.row("CPU ms an export, " + member, time * 1e3 / run.exports()));
        table.print();
    }
}

package io.sluice.system.bench;

import io.sluice.system.Cluster;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The processor time that a cluster's members use from now on. */
final class Usage {
    static final List<String> ALL = List.of("gateway", "registry", "mysql", "rabbitmq", "worker-1", "replica", "minio");

    private final Cluster cluster;
    private final Map<String, Duration> atStart = new LinkedHashMap<>();

    Usage(Cluster cluster, List<String> members) {
        this.cluster = cluster;
        members.forEach(member -> atStart.put(member, used(member)));
    }

    /** By member. */
    Map<String, Double> seconds() {
        Map<String, Double> seconds = new LinkedHashMap<>();
        atStart.forEach(
                (member, start) -> seconds.put(member, used(member).minus(start).toMillis() / 1e3));
        return seconds;
    }

    private Duration used(String member) {
        return ProcessHandle.of(cluster.launcher().pid(member))
                .flatMap(process -> process.info().totalCpuDuration())
                .orElseThrow(() -> new Bench.Failure(member + " has died. See its log in "
                        + cluster.launcher().home()));
    }
}

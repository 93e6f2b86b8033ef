package io.sluice.system;

import io.sluice.testing.Launcher;
import io.sluice.testing.Programs;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.extension.BeforeAllCallback;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.springframework.util.Assert;
import org.springframework.util.FileSystemUtils;

/**
 * The one cluster that the system tests share, since a start is slow. A test works in tenants of its own
 * ({@link Cluster#newTenant}), and leaves every member running with its usual settings.
 *
 * <p>It has the sample's tables, empty, and its datasets. To those it adds each {@code .sql} and {@code .yaml} file in
 * {@code src/test/datasets}.
 */
public final class SharedCluster {
    public static final Duration LEASE = Duration.ofSeconds(6);

    /** An export of no more is written in its first step. {@code -Dsluice.smallRows=20000} gives the product's default. */
    public static final int SMALL_ROWS = Integer.getInteger("sluice.smallRows", 5_000);

    /** Too many for a first step. */
    public static final int MANY_ROWS = SMALL_ROWS + 1_000;

    /** {@code http://localhost} on this port is the one allowed origin. */
    public static final int PRODUCT_PORT = Programs.freePort();

    private static final String[] SERVICES = {"worker-1", "gateway", "registry"};
    private static final Path OWN_DATASETS = Launcher.CHECKOUT.resolve("system-tests/src/test/datasets");
    private static final Path SAMPLE = Launcher.CHECKOUT.resolve("deploy/sample");

    private static final Path EXTENSION = Launcher.CHECKOUT.resolve("deploy/example-extension");

    private static Cluster cluster;
    private static boolean tried;
    private static boolean servicesAreDown;

    /** A class that gets a second try after all the others has its cluster already, and does not ask for it again. */
    public static final class BeforeEachClass implements BeforeAllCallback {
        @Override
        public void beforeAll(ExtensionContext context) {
            startStoppedServices();
        }
    }

    private SharedCluster() {}

    /** Starts it, if this is the first test to ask. It stops with the JVM. */
    public static synchronized Cluster get() {
        if (cluster == null) {
            Assert.state(!tried, "the cluster did not start for an earlier test");
            tried = true;
            try {
                cluster = start();
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
        startStoppedServices();
        return cluster;
    }

    private static synchronized void startStoppedServices() {
        if (servicesAreDown) {
            cluster.start(SERVICES);
            servicesAreDown = false;
        }
    }

    /** Stops the services until a test next asks for the cluster, which saves their start if none does. */
    public static synchronized void stopServices() {
        get().stop(SERVICES);
        servicesAreDown = true;
    }

    /** The folder that its workers read when they start. */
    public static Path datasets() {
        return Path.of(get().launcher().env("SLUICE_DATASETS"));
    }

    private static Cluster start() throws IOException {
        Launcher launcher = Launcher.fresh("cluster");
        Path datasets = launcher.home().resolve("datasets");
        FileSystemUtils.copyRecursively(SAMPLE.resolve("datasets"), datasets);
        for (Path dataset : own(".yaml")) {
            Files.copy(dataset, datasets.resolve(dataset.getFileName()));
        }
        launcher.set("SLUICE_DATASETS", datasets.toString()).set("SLUICE_LEASE", LEASE.toSeconds() + "s");

        FileSystemUtils.copyRecursively(EXTENSION.resolve("datasets"), datasets);
        launcher.set(
                "SLUICE_EXTENSIONS",
                EXTENSION.resolve("target/example-extension.jar").toString());
        launcher.set("SLUICE_PAGE_ALLOWED_ORIGINS", "http://localhost:" + PRODUCT_PORT);
        launcher.set(
                "SLUICE_PAGE_LANGUAGES",
                Launcher.CHECKOUT.resolve("system-tests/src/test/languages").toString());
        launcher.set("SLUICE_DESTINATIONS_ALLOWED_HOSTS", "127.0.0.1").set("SLUICE_SENDINGS_RETRY_AFTER", "1s,1s");
        launcher.set("SLUICE_EXPORT_SMALL_ROWS", String.valueOf(SMALL_ROWS));
        // On a busy machine, a small export can outlast the usual try.
        launcher.set("SLUICE_EXPORT_TRYTIME", "5s");
        // The services' zone, the replica's below, and those that requests name all differ.
        launcher.set("TZ", "America/New_York");
        launcher.set("JDK_JAVA_OPTIONS", Launcher.QUICK_START).set("SLUICE_MYSQL_MEMORY", "256M");

        Cluster started = new Cluster(launcher);
        started.start("mysql", "replica", "rabbitmq", "minio");
        for (Path tables : Stream.concat(
                        Stream.of(SAMPLE.resolve("ledger.sql"), SAMPLE.resolve("tables.sql")), own(".sql").stream())
                .toList()) {
            launcher.run("sql", "-e", Files.readString(tables));
        }
        started.replica().execute("SET PERSIST time_zone = '+05:45'");
        started.awaitReplica();
        return started.up();
    }

    private static List<Path> own(String ending) throws IOException {
        try (Stream<Path> files = Files.list(OWN_DATASETS)) {
            return files.filter(file -> file.toString().endsWith(ending))
                    .sorted()
                    .toList();
        }
    }
}

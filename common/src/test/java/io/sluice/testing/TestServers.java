package io.sluice.testing;

import io.sluice.common.storage.StorageSettings;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/** Real servers for one module's tests. Each starts when it is first asked for, and all stop with the JVM. */
public final class TestServers {
    private static final Launcher LAUNCHER = Launcher.fresh("servers").set("SLUICE_REPLICA", "off");
    private static final Set<String> STARTED = new HashSet<>();

    private TestServers() {}

    /** A new, empty schema on a MySQL that has no replica. */
    public static Database mysql(String schema) {
        return started("mysql").primary("shop").create(schema);
    }

    public static StorageSettings storage() {
        return started("minio").storage();
    }

    /** Spring's settings for the broker. */
    public static Map<String, String> rabbitmq() {
        Launcher launcher = started("rabbitmq");
        return Map.of(
                "spring.rabbitmq.host",
                "127.0.0.1",
                "spring.rabbitmq.port",
                launcher.env("SLUICE_RABBITMQ_PORT"),
                "spring.rabbitmq.username",
                "sluice",
                "spring.rabbitmq.password",
                launcher.env("SLUICE_RABBITMQ_PASSWORD"));
    }

    private static synchronized Launcher started(String server) {
        if (STARTED.add(server)) {
            LAUNCHER.run("start", server);
        }
        return LAUNCHER;
    }
}

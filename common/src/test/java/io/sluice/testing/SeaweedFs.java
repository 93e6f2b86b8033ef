package io.sluice.testing;

import io.sluice.common.storage.ObjectStore;
import io.sluice.common.storage.StorageException;
import io.sluice.common.storage.StorageSettings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import org.awaitility.Awaitility;

/** A second S3 server, on loopback, to show that Sluice leans on nothing that only MinIO does. */
public final class SeaweedFs implements AutoCloseable {
    private final StorageSettings settings;
    private final Process process;

    /** Returns when it stores objects. */
    public SeaweedFs(Path folder, String... options) throws IOException {
        int port = Programs.freePort();
        settings = new StorageSettings(
                "http://127.0.0.1:" + port,
                null,
                "sluice",
                "us-east-1",
                "sluice",
                UUID.randomUUID().toString());
        Files.writeString(folder.resolve("s3.json"), """
                {"identities": [{"name": "sluice", "actions": ["Admin", "Read", "Write", "List"],
                                 "credentials": [{"accessKey": "sluice", "secretKey": "%s"}]}]}""".formatted(settings.secretKey()));
        List<String> command = new ArrayList<>(List.of(
                Programs.tool("weed"),
                "server",
                "-dir=.",
                "-ip=127.0.0.1",
                "-ip.bind=127.0.0.1",
                "-master.telemetry=false",
                "-master.raftHashicorp",
                "-master.electionTimeout=1s",
                "-master.volumeSizeLimitMB=64",
                "-volume.max=50",
                "-volume.minFreeSpace=0",
                "-filer.localSocket=filer.sock",
                "-s3",
                "-s3.config=s3.json",
                "-s3.localSocket=s3.sock",
                "-s3.port.iceberg=0",
                "-s3.port=" + port));
        command.addAll(List.of(options));
        for (String other : List.of(
                "master.port",
                "master.port.grpc",
                "volume.port",
                "volume.port.grpc",
                "filer.port",
                "filer.port.grpc",
                "s3.port.grpc")) {
            command.add("-" + other + "=" + Programs.freePort());
        }
        process = new ProcessBuilder(command)
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .redirectOutput(Path.of("target", "seaweedfs.log").toFile())
                .start();
        Runtime.getRuntime().addShutdownHook(new Thread(this::close));
        try (ObjectStore store = new ObjectStore(settings)) {
            Awaitility.await("SeaweedFS")
                    .atMost(Duration.ofMinutes(2))
                    .failFast(() -> !process.isAlive())
                    .ignoreException(StorageException.class)
                    .untilAsserted(() -> store.put("ready", new byte[1]));
        }
    }

    public StorageSettings settings() {
        return settings;
    }

    @Override
    public void close() {
        process.destroyForcibly().onExit().join();
    }
}

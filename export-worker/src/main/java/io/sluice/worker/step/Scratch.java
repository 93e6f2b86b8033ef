package io.sluice.worker.step;

import io.sluice.common.step.Lease;
import io.sluice.worker.WorkerSettings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.stereotype.Component;
import org.springframework.util.FileSystemUtils;

/** This worker's folder for temporary files. What a crash left in it is removed at the next start. */
@Component
final class Scratch {
    private static final Logger LOG = LoggerFactory.getLogger(Scratch.class);
    private static final String PREFIX = "step-";

    private final Path root;

    Scratch(WorkerSettings settings) throws IOException {
        this.root = Files.createDirectories(settings.scratchFolder());
        try (var left = Files.newDirectoryStream(root, PREFIX + "*")) {
            left.forEach(this::remove);
        }
    }

    Path folderOf(Lease lease) {
        return root.resolve(PREFIX + lease.stepId() + "-" + lease.attempt());
    }

    void remove(Path folder) {
        try {
            FileSystemUtils.deleteRecursively(folder);
        } catch (IOException e) {
            LOG.warn("{} could not be removed: {}", folder, e.toString());
        }
    }
}

package io.sluice.common.imports;

import org.jspecify.annotations.Nullable;

/** A file in the bucket that waits to be imported. */
public record Upload(
        String objectKey,
        String fileName,
        long bytes,
        @Nullable String sha256) {}

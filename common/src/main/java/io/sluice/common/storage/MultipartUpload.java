package io.sluice.common.storage;

import io.minio.CompleteMultipartUploadArgs;
import io.minio.UploadPartArgs;
import io.minio.messages.Part;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** An object that is sent in pieces, and does not exist until {@link #complete()}. For one thread at a time. */
public final class MultipartUpload {
    private final Bucket bucket;
    private final String key;
    private final String id;
    private final List<Part> parts = new ArrayList<>();

    MultipartUpload(Bucket bucket, String key, String id) {
        this.bucket = bucket;
        this.key = key;
        this.id = id;
    }

    public String id() {
        return id;
    }

    /** Sends the next piece. S3 takes 10,000, each but the last of 5 MiB or more. */
    public void append(Path piece) {
        parts.add(bucket.send(
                        piece,
                        (s3, body, headers) -> s3.uploadPart(bucket.named(UploadPartArgs.builder())
                                .object(key)
                                .uploadId(id)
                                .partNumber(parts.size() + 1)
                                .file(body, body.length())
                                .headers(headers)
                                .build()))
                .part());
    }

    public void complete() {
        bucket.call(s3 -> s3.completeMultipartUpload(bucket.named(CompleteMultipartUploadArgs.builder())
                .object(key)
                .uploadId(id)
                .parts(parts.toArray(Part[]::new))
                .build()));
    }
}

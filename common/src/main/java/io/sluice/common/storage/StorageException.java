package io.sluice.common.storage;

import io.minio.errors.ErrorResponseException;

/** The object store did not do what was asked. Unless the object is missing, it may do so later. */
public final class StorageException extends RuntimeException {
    private final String code;

    public StorageException(Throwable cause) {
        super("The object store failed: " + describe(cause), cause);
        this.code = cause instanceof ErrorResponseException refusal ? describe(refusal) : "";
    }

    /** The store answered that there is no such object or upload. */
    public boolean isMissing() {
        return code.equals("NoSuchKey") || code.equals("NoSuchUpload");
    }

    boolean lacksBucket() {
        return code.equals("NoSuchBucket");
    }

    boolean bucketExists() {
        return code.equals("BucketAlreadyOwnedByYou") || code.equals("BucketAlreadyExists");
    }

    private static String describe(Throwable cause) {
        return cause instanceof ErrorResponseException refusal
                ? refusal.errorResponse().code()
                : cause.toString();
    }
}

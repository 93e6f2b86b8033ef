/** The bucket, through plain S3 calls only. */
@NullMarked
package io.sluice.common.storage;

import org.jspecify.annotations.NullMarked;

package io.sluice.common.step;

import java.util.Map;

/**
 * One finished file in the bucket. The registry stores it and hands it to the pack.
 *
 * @param cutValues by column, how many values were too long for a cell
 */
public record StoredFile(
        String objectKey,
        long bytes,
        long crc32,
        String sha256,
        long rows,
        Map<String, Object> totals,
        Map<String, Long> cutValues) {}

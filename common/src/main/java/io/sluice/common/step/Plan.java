package io.sluice.common.step;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What the first step fixed for all the others. The registry stores it and never looks inside.
 *
 * @param lastKey where the cursor ends, so that inserts cannot keep it going; null if it needs no end
 * @param gtidSet what the primary had committed, which each reader waits for
 */
public record Plan(
        @Nullable List<@Nullable String> lastKey, @Nullable String gtidSet) {}

package io.sluice.common.step;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** The keys after one tuple, up to and including another. A null bound is open. Only workers look inside. */
public record KeyRange(
        @Nullable List<@Nullable String> after, @Nullable List<@Nullable String> upTo) {}

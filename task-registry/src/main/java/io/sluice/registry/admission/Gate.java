package io.sluice.registry.admission;

import io.sluice.common.step.StepKind;
import org.jspecify.annotations.Nullable;

/** What a step needs room in, beside its lane and its tenant's cap: a source's readers, its single queries, or nothing. */
public record Gate(String name) {
    public static final Gate NONE = new Gate("");
    private static final String SINGLE = "/single";

    public static Gate of(StepKind kind, @Nullable String source) {
        if (source == null || kind == StepKind.PACK) {
            return NONE;
        }
        return new Gate(kind == StepKind.QUERY ? source + SINGLE : source);
    }

    public String source() {
        return isSingle() ? name.substring(0, name.length() - SINGLE.length()) : name;
    }

    boolean isSingle() {
        return name.endsWith(SINGLE);
    }
}

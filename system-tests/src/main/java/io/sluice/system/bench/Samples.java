package io.sluice.system.bench;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** Measurements of one thing, from any thread. */
final class Samples {
    private final List<Double> values = new ArrayList<>();

    synchronized void add(double value) {
        values.add(value);
    }

    synchronized int count() {
        return values.size();
    }

    double median() {
        return percentile(50);
    }

    double most() {
        return percentile(100);
    }

    /** The least value that this share of all do not pass. */
    synchronized double percentile(int percent) {
        Bench.check(!values.isEmpty(), "the run was too short to measure anything; give it more rows.");
        Collections.sort(values);
        return values.get((values.size() * percent + 99) / 100 - 1);
    }
}

package io.sluice.system.bench;

/** One measurement, which prints its own table. */
interface Benchmark {
    void run(Bench bench) throws Exception;
}

package io.sluice.worker.export;

import io.sluice.worker.fault.Background;
import io.sluice.worker.page.Page;
import io.sluice.worker.page.PageSource;
import java.util.Optional;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.FutureTask;

/** Reads on a thread of its own, a few pages ahead of the writer, so that the two overlap and memory stays flat. */
final class ReadAhead implements AutoCloseable {
    private static final int PAGES_AHEAD = 2;

    /** An empty one marks the end. */
    private final BlockingQueue<Optional<Page>> pages = new ArrayBlockingQueue<>(PAGES_AHEAD);

    private final FutureTask<Boolean> reading;
    private final Thread thread;
    private final Runnable abort;
    private volatile boolean hasEnded;

    /** @param abort ends a query that the source is waiting for */
    ReadAhead(PageSource source, Runnable abort) {
        this.abort = abort;
        this.reading = new FutureTask<>(() -> {
            try {
                source.read(page -> put(Optional.of(page)));
                return true;
            } finally {
                hasEnded = true;
                put(Optional.empty());
            }
        });
        this.thread = new Thread(reading, Thread.currentThread().getName() + "-reader");
        thread.start();
    }

    /** Empty after the last page. Throws what the source threw. */
    Optional<Page> next() {
        try {
            Optional<Page> page = pages.take();
            if (page.isEmpty()) {
                Background.await(reading);
            }
            return page;
        } catch (InterruptedException e) {
            throw Background.interrupted();
        }
    }

    @Override
    public void close() {
        if (!hasEnded) {
            abort.run();
        }
        thread.interrupt();
        // It may be waiting for room again, if an extension has swallowed the interrupt.
        pages.clear();
    }

    private void put(Optional<Page> page) {
        try {
            pages.put(page);
        } catch (InterruptedException e) {
            throw Background.interrupted();
        }
    }
}

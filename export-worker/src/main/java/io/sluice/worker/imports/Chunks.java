package io.sluice.worker.imports;

import io.sluice.worker.imports.table.Row;
import io.sluice.worker.imports.table.Rows;
import io.sluice.worker.imports.write.Entry;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.jspecify.annotations.Nullable;

/** Reads and converts the next chunk on a thread of its own, while MySQL works on the last. */
final class Chunks implements AutoCloseable {
    private static final int MOST_CHARACTERS = 2 << 20;

    private final Rows rows;
    private final ConvertRows converter;
    private final int mostRows;
    private final int border;
    private final ExecutorService thread = Executors.newSingleThreadExecutor(work -> new Thread(work, "import-reader"));
    private CompletableFuture<List<Entry>> coming;
    private @Nullable Row ahead;
    private volatile boolean closed;

    /**
     * @param first the number of the first row to convert
     * @param border the number of a row that must begin a chunk
     */
    Chunks(Rows rows, ConvertRows converter, int mostRows, int first, int border) {
        this.rows = rows;
        this.converter = converter;
        this.mostRows = mostRows;
        this.border = border;
        this.coming = CompletableFuture.runAsync(() -> skipTo(first), thread).thenApplyAsync(none -> read(), thread);
    }

    /** Empty at the end. */
    List<Entry> next() {
        try {
            List<Entry> chunk = coming.join();
            coming = CompletableFuture.supplyAsync(this::read, thread);
            return chunk;
        } catch (CompletionException e) {
            if (e.getCause() instanceof Error error) {
                throw error;
            }
            throw e.getCause() instanceof RuntimeException cause ? cause : e;
        }
    }

    @Override
    public void close() {
        closed = true;
        coming.handle((chunk, failure) -> chunk).join();
        thread.shutdown();
        rows.close();
    }

    private void skipTo(int first) {
        do {
            ahead = rows.next();
        } while (ahead != null && ahead.number() < first && !closed);
    }

    private List<Entry> read() {
        List<Entry> chunk = new ArrayList<>();
        int size = 0;
        while (ahead != null && chunk.size() < mostRows && size < MOST_CHARACTERS && !closed) {
            Row row = ahead;
            if (row.number() >= border && !chunk.isEmpty() && chunk.get(0).number() < border) {
                break;
            }
            ahead = rows.next();
            chunk.add(converter.convert(row, ahead == null));
            size += row.size();
        }
        return chunk;
    }
}

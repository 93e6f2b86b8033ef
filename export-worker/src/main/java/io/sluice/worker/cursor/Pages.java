package io.sluice.worker.cursor;

import com.mysql.cj.exceptions.CJException;
import com.mysql.cj.jdbc.exceptions.SQLExceptionsMapping;
import com.mysql.cj.protocol.Resultset;
import com.mysql.cj.protocol.ResultsetRows;
import com.mysql.cj.result.Row;
import io.sluice.worker.page.Column;
import io.sluice.worker.page.Page;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.function.Consumer;

/** Cuts streamed results into pages that are bounded in rows and in bytes. */
final class Pages {
    private final List<Column> columns;
    private final ReadLimits limits;
    private final Consumer<Page> next;
    private Page page;
    private long nanosWaited;

    Pages(List<Column> columns, ReadLimits limits, Consumer<Page> next) {
        this.columns = columns;
        this.limits = limits;
        this.next = next;
        this.page = new Page(columns);
    }

    /** Takes every row. The last of them may be kept until {@link #flush()}. */
    int take(ResultSet result) throws SQLException {
        try {
            return take(result.unwrap(Resultset.class).getRows());
        } catch (CJException e) {
            throw SQLExceptionsMapping.translateException(e);
        }
    }

    private int take(ResultsetRows rows) {
        int taken = 0;
        for (Row row; (row = rows.next()) != null; taken++) {
            RowPacket.copy(row, page);
            if (page.bytes() >= limits.bytes() || page.rows() >= limits.rows()) {
                flush();
            }
        }
        return taken;
    }

    /** A clock that stands still while a page is being handed on. */
    long readingNanos() {
        return System.nanoTime() - nanosWaited;
    }

    void flush() {
        Page full = page;
        if (full.rows() > 0) {
            // The next is likely to be about as large.
            page = new Page(columns, full.rows(), Math.min(full.bytes(), limits.bytes()) / 16 * 17);
            long start = System.nanoTime();
            next.accept(full);
            nanosWaited += System.nanoTime() - start;
        }
    }
}

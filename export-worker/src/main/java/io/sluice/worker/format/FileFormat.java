package io.sluice.worker.format;

import io.sluice.worker.page.Column;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;

/** A kind of file. */
public interface FileFormat {
    /** Without the dot. */
    String extension();

    /**
     * Starts a file with its header.
     *
     * @param columns named as the header shows them. They are the first of each page, which may have more.
     */
    RowWriter open(List<Column> columns, OutputStream out) throws IOException;
}

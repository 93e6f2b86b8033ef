package io.sluice.worker.format.xlsx;

import io.sluice.worker.format.FileFormat;
import io.sluice.worker.format.RowWriter;
import io.sluice.worker.page.Column;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;

/** Workbooks from Sluice's own writer, which streams and makes no object for a cell. */
public record Xlsx(String title) implements FileFormat {
    @Override
    public String extension() {
        return "xlsx";
    }

    @Override
    public RowWriter open(List<Column> columns, OutputStream out) throws IOException {
        return new XlsxWriter(Look.sheetName(title), columns, out);
    }
}

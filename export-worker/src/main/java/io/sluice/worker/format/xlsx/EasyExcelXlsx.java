package io.sluice.worker.format.xlsx;

import com.alibaba.excel.write.handler.WriteHandler;
import io.sluice.worker.format.FileFormat;
import io.sluice.worker.format.RowWriter;
import io.sluice.worker.page.Column;
import java.io.OutputStream;
import java.util.List;
import java.util.function.Supplier;

/**
 * Workbooks from EasyExcel, for datasets that are styled by its write handlers.
 *
 * @param handlers asked again for each file
 */
public record EasyExcelXlsx(String title, Supplier<List<WriteHandler>> handlers) implements FileFormat {
    @Override
    public String extension() {
        return "xlsx";
    }

    @Override
    public RowWriter open(List<Column> columns, OutputStream out) {
        return new EasyExcelWriter(Look.sheetName(title), columns, handlers.get(), out);
    }
}

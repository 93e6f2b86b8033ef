package io.sluice.system.bench;

import com.alibaba.excel.EasyExcel;
import com.alibaba.excel.context.AnalysisContext;
import com.alibaba.excel.enums.ReadDefaultReturnEnum;
import com.alibaba.excel.read.listener.ReadListener;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.Map;

/** The usual import, to compare with: an EasyExcel listener on one thread, with a JDBC batch for each 1,000 rows. */
final class ImportListener implements ReadListener<Map<Integer, Object>> {
    private static final int BATCH = 1000;

    private final PreparedStatement insert;
    private int pending;

    private ImportListener(PreparedStatement insert) {
        this.insert = insert;
    }

    /** @param connection one that rewrites batches into multi-row statements, without which this is far slower */
    static void run(Path workbook, Connection connection, String table) throws SQLException {
        connection.setAutoCommit(false);
        String sql = "INSERT INTO " + table + " (tenant_id, " + String.join(", ", ImportFiles.COLUMNS) + ") VALUES (1"
                + ", ?".repeat(ImportFiles.COLUMNS.size()) + ")";
        try (PreparedStatement insert = connection.prepareStatement(sql)) {
            EasyExcel.read(workbook.toFile(), new ImportListener(insert))
                    .readDefaultReturn(ReadDefaultReturnEnum.ACTUAL_DATA)
                    .sheet()
                    .doRead();
        }
    }

    @Override
    public void invoke(Map<Integer, Object> row, AnalysisContext context) {
        try {
            for (int column = 0; column < ImportFiles.COLUMNS.size(); column++) {
                insert.setObject(column + 1, row.get(column));
            }
            insert.addBatch();
        } catch (SQLException e) {
            throw new IllegalStateException(e);
        }
        if (++pending == BATCH) {
            commit();
        }
    }

    @Override
    public void doAfterAllAnalysed(AnalysisContext context) {
        commit();
    }

    private void commit() {
        try {
            insert.executeBatch();
            insert.getConnection().commit();
            pending = 0;
        } catch (SQLException e) {
            throw new IllegalStateException(e);
        }
    }
}

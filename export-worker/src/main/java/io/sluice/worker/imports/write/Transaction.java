package io.sluice.worker.imports.write;

import io.sluice.worker.sql.Sql;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;

/** The statements of one transaction. Failures stay {@link SQLException}s, whose codes tell whether a row is at fault. */
record Transaction(Connection connection) {
    interface RowReader {
        void read(ResultSet row) throws SQLException;
    }

    /** @return how many rows it matched */
    int execute(Sql sql) throws SQLException {
        try (PreparedStatement statement = prepare(sql)) {
            return statement.executeUpdate();
        }
    }

    void query(Sql sql, RowReader reader) throws SQLException {
        try (PreparedStatement statement = prepare(sql);
                ResultSet rows = statement.executeQuery()) {
            while (rows.next()) {
                reader.read(rows);
            }
        }
    }

    static Sql bound(Object value) {
        return new Sql("?", List.of(value));
    }

    private PreparedStatement prepare(Sql sql) throws SQLException {
        PreparedStatement statement = connection.prepareStatement(sql.text());
        for (int i = 0; i < sql.values().size(); i++) {
            statement.setObject(i + 1, sql.values().get(i));
        }
        return statement;
    }
}

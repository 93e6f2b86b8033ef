package io.sluice.worker.imports.write;

import com.mysql.cj.jdbc.JdbcConnection;
import io.sluice.worker.sql.Sql;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;

/** The statements of one transaction. Failures stay {@link SQLException}s, whose codes tell whether a row is at fault. */
record Transaction(Connection connection) {
    /** Stands for NULL among a statement's values, so that its text does not depend on which cells are blank. */
    static final Object NULL = new Object();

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

    /** For long statements. MySQL prepares each run of equal texts once, which would cost a lone one more than it saves. */
    void executeAll(List<Sql> statements) throws SQLException {
        for (int next = 0; next < statements.size(); ) {
            String text = statements.get(next).text();
            if (next + 1 == statements.size()
                    || !statements.get(next + 1).text().equals(text)) {
                execute(statements.get(next++));
                continue;
            }
            try (PreparedStatement statement =
                    connection.unwrap(JdbcConnection.class).serverPrepareStatement(text)) {
                for (; next < statements.size() && statements.get(next).text().equals(text); next++) {
                    bind(statement, statements.get(next)).executeUpdate();
                }
            }
        }
    }

    static Sql bound(Object value) {
        return new Sql("?", List.of(value));
    }

    private PreparedStatement prepare(Sql sql) throws SQLException {
        return bind(connection.prepareStatement(sql.text()), sql);
    }

    private static PreparedStatement bind(PreparedStatement statement, Sql sql) throws SQLException {
        for (int i = 0; i < sql.values().size(); i++) {
            Object value = sql.values().get(i);
            statement.setObject(i + 1, value == NULL ? null : value);
        }
        return statement;
    }
}

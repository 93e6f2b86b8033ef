package io.sluice.worker.schema;

import io.sluice.worker.sql.Sql;

/** A column of one of a query's tables. */
public record TableColumn(String alias, Table.Field field) {
    public String sql() {
        return Sql.quote(alias) + "." + Sql.quote(field.name());
    }
}

title: Key customers
sql: SELECT id, number, name FROM customer WHERE tenant_id = :tenant
key: id
maxRows: 3

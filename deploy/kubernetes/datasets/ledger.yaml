title: Ledger entries
sql: SELECT id, booked_at, amount, currency FROM ledger_entry WHERE tenant_id = :tenant
key: id

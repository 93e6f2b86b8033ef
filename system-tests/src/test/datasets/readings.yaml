sql: SELECT id, label, read_at, logged_at, units FROM reading WHERE tenant_id = :tenant
key: id
filters: [read_at, logged_at]
maxRows: 10
columns:
  units: {total: true}

# Only for the scope "vault".
sql: SELECT id, reference, amount FROM ledger_entry WHERE tenant_id = :tenant
key: id
scope: vault
filters: [reference]
columns:
  amount: {label: Vaulted amount, total: true}

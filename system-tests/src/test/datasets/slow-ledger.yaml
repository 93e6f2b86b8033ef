title: A ledger that is slow to read, so that a test can act while a step runs
sql: |
  SELECT id, amount, SLEEP(IF(id % 100 = 0, :params.pause, 0)) AS slept
  FROM ledger_entry
  WHERE tenant_id = :tenant
key: id
params: {pause: decimal}

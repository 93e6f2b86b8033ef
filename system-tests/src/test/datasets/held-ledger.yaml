title: A ledger whose later rows cannot be read while a test holds a lock on the replica
sql: |
  SELECT id, reference, amount,
         IF(id > :params.holdAfter AND id % 100 = 0,
            GET_LOCK(CONCAT('hold-', tenant_id), 600) + RELEASE_LOCK(CONCAT('hold-', tenant_id)), 2) AS version_1
  FROM ledger_entry
  WHERE tenant_id = :tenant
key: id
params: {holdAfter: integer}

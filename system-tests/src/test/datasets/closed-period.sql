CREATE TABLE closed_period (
  tenant_id BIGINT      NOT NULL,
  period    VARCHAR(80) NOT NULL,
  PRIMARY KEY (tenant_id, period)
);

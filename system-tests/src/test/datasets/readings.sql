CREATE TABLE reading (
  id        BIGINT       NOT NULL AUTO_INCREMENT PRIMARY KEY,
  tenant_id BIGINT       NOT NULL,
  label     VARCHAR(40)  NOT NULL,
  read_at   DATETIME(6)  NOT NULL,
  logged_at TIMESTAMP(6) NOT NULL,
  units     DECIMAL(8,2) NOT NULL DEFAULT 1.25,
  KEY by_tenant (tenant_id, id)
);

-- Times are UTC, by this database's clock. Text compares exactly, so tenants "a" and "A " are two.
-- JSON is kept as text, since the JSON type would turn a request's decimals into doubles.

-- Every change of state locks this one row first. So caps hold across registries, and events commit in id order.
CREATE TABLE change_lock (
  id TINYINT NOT NULL PRIMARY KEY
);
INSERT INTO change_lock VALUES (1);

CREATE TABLE task (
  seq             BIGINT       NOT NULL AUTO_INCREMENT PRIMARY KEY,
  id              VARCHAR(36)  NOT NULL,
  type            VARCHAR(16)  NOT NULL,
  tenant          VARCHAR(128) NOT NULL,
  user_id         VARCHAR(255) NOT NULL,
  batch_id        VARCHAR(36)  NULL,
  dataset         VARCHAR(64)  NULL,
  name            VARCHAR(255) NOT NULL COLLATE utf8mb4_0900_ai_ci,
  priority        TINYINT      NOT NULL CHECK (priority BETWEEN 0 AND 10),
  status          ENUM ('QUEUED', 'RUNNING', 'SUCCEEDED', 'FAILED', 'CANCELLED', 'EXPIRED') NOT NULL,
  request         MEDIUMTEXT   NOT NULL,
  caller          MEDIUMTEXT   NOT NULL,
  idempotency_key VARCHAR(255) NULL,
  request_hash    CHAR(64)     NULL,
  retention       BIGINT       NOT NULL COMMENT 'seconds',
  upload_key      VARCHAR(700) NULL,
  encrypted       BOOLEAN      NOT NULL DEFAULT FALSE,
  sealed_password TEXT         NULL,
  -- The request, resolved against one version of the dataset.
  job             MEDIUMTEXT   NOT NULL,
  fingerprint     VARCHAR(64)  NULL,
  source          VARCHAR(64)  NULL,
  download_scopes TEXT         NOT NULL,
  -- What the steps have found and made.
  plan            MEDIUMTEXT   NULL,
  rows_done       BIGINT       NOT NULL DEFAULT 0,
  total_rows      BIGINT       NULL,
  result          MEDIUMTEXT   NULL,
  object_key      VARCHAR(255) NULL,
  warnings        MEDIUMTEXT   NULL,
  error           MEDIUMTEXT   NULL,
  created_at      DATETIME(6)  NOT NULL,
  started_at      DATETIME(6)  NULL,
  finished_at     DATETIME(6)  NULL,
  deadline_at     DATETIME(6)  NULL,
  expires_at      DATETIME(6)  NULL,
  CONSTRAINT unfinished_has_deadline CHECK ((status IN ('QUEUED', 'RUNNING')) = (deadline_at IS NOT NULL)),
  CONSTRAINT password_ends_with_task CHECK (sealed_password IS NULL OR deadline_at IS NOT NULL),
  CONSTRAINT only_success_has_file CHECK (object_key IS NULL OR status = 'SUCCEEDED'),
  UNIQUE KEY by_id (id),
  UNIQUE KEY by_idempotency_key (tenant, user_id, idempotency_key),
  KEY by_user (tenant, user_id, seq),
  KEY by_user_status (tenant, user_id, status, seq),
  KEY by_tenant (tenant, seq),
  KEY by_batch (batch_id, seq),
  KEY by_tenant_backlog (tenant, batch_id, deadline_at),
  KEY by_deadline (deadline_at),
  KEY by_expiry (expires_at),
  KEY by_finish (finished_at),
  KEY by_upload (upload_key)
) COLLATE utf8mb4_0900_bin;

-- A step repeats what admission needs of its task, so that one index finds the next to run.
CREATE TABLE step (
  id          BIGINT       NOT NULL AUTO_INCREMENT PRIMARY KEY,
  task_id     VARCHAR(36)  NOT NULL,
  task_seq    BIGINT       NOT NULL,
  tenant      VARCHAR(128) NOT NULL,
  user_id     VARCHAR(255) NOT NULL,
  priority    TINYINT      NOT NULL,
  kind        VARCHAR(16)  NOT NULL,
  lane        VARCHAR(8)   NOT NULL,
  gate        VARCHAR(80)  NOT NULL,
  state       VARCHAR(8)   NOT NULL,
  due_at      DATETIME(6)  NOT NULL COMMENT 'when to publish it again, rescue it or wake it; once it is over, when it ended',
  attempt     INT          NOT NULL DEFAULT 0,
  losses      INT          NOT NULL DEFAULT 0,
  pauses      INT          NOT NULL DEFAULT 0,
  publishes   INT          NOT NULL DEFAULT 0,
  worker_id   VARCHAR(36)  NULL,
  claim_id    VARCHAR(36)  NULL,
  key_range   MEDIUMTEXT   NULL,
  files       MEDIUMTEXT   NULL,
  rows_done   BIGINT       NOT NULL DEFAULT 0,
  total_rows  BIGINT       NULL,
  so_far      TEXT         NULL,
  waiting_for VARCHAR(8)   NULL,
  ready_at    DATETIME(6)  NOT NULL DEFAULT CURRENT_TIMESTAMP(6),
  claimed_at  DATETIME(6)  NULL,
  KEY by_turn (state, lane, tenant, user_id, gate, priority DESC, task_seq, id),
  KEY by_due (state, due_at),
  KEY by_task (task_id, state)
) COLLATE utf8mb4_0900_bin;

CREATE TABLE attempt (
  step_id    BIGINT       NOT NULL,
  attempt    INT          NOT NULL,
  worker     VARCHAR(255) NOT NULL,
  started_at DATETIME(6)  NOT NULL,
  ended_at   DATETIME(6)  NULL,
  outcome    VARCHAR(16)  NULL,
  PRIMARY KEY (step_id, attempt),
  FOREIGN KEY (step_id) REFERENCES step (id) ON DELETE CASCADE
) COLLATE utf8mb4_0900_bin;

-- Who may have a step ready, and when each was last admitted.
CREATE TABLE tenant_turn (
  lane        VARCHAR(8)   NOT NULL,
  tenant      VARCHAR(128) NOT NULL,
  gate        VARCHAR(80)  NOT NULL,
  waiting     BOOLEAN      NOT NULL,
  admitted_at DATETIME(6)  NOT NULL,
  PRIMARY KEY (lane, tenant, gate),
  KEY by_turn (lane, gate, waiting, admitted_at)
) COLLATE utf8mb4_0900_bin;

CREATE TABLE user_turn (
  lane        VARCHAR(8)   NOT NULL,
  tenant      VARCHAR(128) NOT NULL,
  user_id     VARCHAR(255) NOT NULL,
  gate        VARCHAR(80)  NOT NULL,
  waiting     BOOLEAN      NOT NULL,
  admitted_at DATETIME(6)  NOT NULL,
  PRIMARY KEY (lane, tenant, user_id, gate),
  KEY by_turn (lane, tenant, waiting, admitted_at)
) COLLATE utf8mb4_0900_bin;

-- A NULL limit is the default from the settings.
CREATE TABLE tenant_limit (
  tenant  VARCHAR(128) NOT NULL PRIMARY KEY,
  express INT          NULL,
  bulk    INT          NULL,
  queued  INT          NULL
) COLLATE utf8mb4_0900_bin;

CREATE TABLE source (
  name           VARCHAR(64) NOT NULL PRIMARY KEY,
  express        INT         NULL,
  bulk           INT         NULL,
  single_queries INT         NULL,
  troubled_at    DATETIME(6) NULL
) COLLATE utf8mb4_0900_bin;

CREATE TABLE worker (
  id            VARCHAR(36)  NOT NULL PRIMARY KEY,
  name          VARCHAR(255) NOT NULL,
  express_slots INT          NOT NULL,
  bulk_slots    INT          NOT NULL,
  offer         MEDIUMTEXT   NOT NULL,
  offered_at    DATETIME(6)  NOT NULL,
  seen_at       DATETIME(6)  NOT NULL
) COLLATE utf8mb4_0900_bin;

CREATE TABLE dataset_version (
  fingerprint VARCHAR(64) NOT NULL PRIMARY KEY,
  info        MEDIUMTEXT  NOT NULL
) COLLATE utf8mb4_0900_bin;

-- The version that new tasks get, or why there is none.
CREATE TABLE dataset (
  name        VARCHAR(255) NOT NULL PRIMARY KEY,
  fingerprint VARCHAR(64)  NULL,
  fault       MEDIUMTEXT   NULL,
  CHECK ((fingerprint IS NULL) <> (fault IS NULL))
) COLLATE utf8mb4_0900_bin;

CREATE TABLE event (
  id           BIGINT       NOT NULL AUTO_INCREMENT PRIMARY KEY,
  type         VARCHAR(32)  NOT NULL,
  at           DATETIME(6)  NOT NULL,
  task_id      VARCHAR(36)  NULL,
  batch_id     VARCHAR(36)  NULL,
  tenant       VARCHAR(128) NOT NULL,
  user_id      VARCHAR(255) NOT NULL,
  dataset      VARCHAR(64)  NULL,
  status       VARCHAR(16)  NULL COMMENT 'NULL for what only the audit trail shows',
  error_code   VARCHAR(64)  NULL,
  -- For the audit trail alone.
  actor_tenant VARCHAR(128) NULL,
  actor        VARCHAR(255) NULL,
  row_count    BIGINT       NULL,
  request      MEDIUMTEXT   NULL,
  KEY by_tenant (tenant, id),
  KEY by_task (task_id, id),
  KEY by_time (at)
) COLLATE utf8mb4_0900_bin;

-- How far each reader of the events has come, and which registry reads for it now.
CREATE TABLE event_cursor (
  name       VARCHAR(128) NOT NULL PRIMARY KEY,
  last_id    BIGINT       NOT NULL,
  holder     VARCHAR(36)  NOT NULL,
  held_until DATETIME(6)  NOT NULL
) COLLATE utf8mb4_0900_bin;

-- Tenants whose erasure has been asked for and is not finished.
CREATE TABLE erasure (
  tenant   VARCHAR(128) NOT NULL PRIMARY KEY,
  event_id BIGINT       NOT NULL DEFAULT 0 COMMENT 'the last whose filters are cleared'
) COLLATE utf8mb4_0900_bin;

-- Places in the bucket where something may have been left behind.
CREATE TABLE sweep (
  id     BIGINT       NOT NULL AUTO_INCREMENT PRIMARY KEY,
  prefix VARCHAR(255) NOT NULL
) COLLATE utf8mb4_0900_bin;

-- S3 cannot be relied on to list unfinished uploads.
CREATE TABLE open_upload (
  object_key VARCHAR(255)  NOT NULL PRIMARY KEY,
  upload_id  VARCHAR(1024) NOT NULL
) COLLATE utf8mb4_0900_bin;

-- An owner is a tenant, or '' for the operators.

CREATE TABLE batch (
  seq         BIGINT       NOT NULL AUTO_INCREMENT PRIMARY KEY,
  id          VARCHAR(36)  NOT NULL,
  owner       VARCHAR(128) NOT NULL,
  name        VARCHAR(100) NOT NULL,
  period      VARCHAR(10)  NOT NULL,
  revision    INT          NOT NULL,
  caller      MEDIUMTEXT   NOT NULL,
  time_zone   VARCHAR(64)  NOT NULL,
  tenants     MEDIUMTEXT   NOT NULL,
  retention   VARCHAR(64)  NULL,
  steps       MEDIUMTEXT   NOT NULL,
  schedule_id VARCHAR(36)  NULL,
  encrypted   BOOLEAN      NOT NULL DEFAULT FALSE,
  status      ENUM ('QUEUED', 'RUNNING', 'SUCCEEDED', 'FAILED', 'CANCELLED') NOT NULL,
  enrolled    BOOLEAN      NOT NULL DEFAULT FALSE COMMENT 'whether its tenants have their rows',
  query_task  VARCHAR(36)  NULL COMMENT 'the task that finds its tenants',
  counts      TEXT         NULL COMMENT 'kept once it has ended',
  error       TEXT         NULL,
  created_at  DATETIME(6)  NOT NULL,
  finished_at DATETIME(6)  NULL,
  CONSTRAINT ended_batch_has_counts CHECK ((status IN ('QUEUED', 'RUNNING')) = (counts IS NULL)),
  UNIQUE KEY by_id (id),
  UNIQUE KEY by_identity (owner, name, period, revision),
  KEY by_owner (owner, seq),
  KEY by_status (status, enrolled, owner),
  KEY by_finish (finished_at)
) COLLATE utf8mb4_0900_bin;

-- Only while the batch runs.
CREATE TABLE batch_password (
  id              VARCHAR(165) NOT NULL PRIMARY KEY COMMENT 'the id of the batch, a slash, and the tenant',
  batch_seq       BIGINT       NOT NULL,
  tenant          VARCHAR(128) NOT NULL,
  sealed_password TEXT         NOT NULL,
  KEY by_tenant (tenant),
  FOREIGN KEY (batch_seq) REFERENCES batch (seq) ON DELETE CASCADE
) COLLATE utf8mb4_0900_bin;

-- A run is what one batch does for one tenant.
CREATE TABLE run (
  batch_seq  BIGINT       NOT NULL,
  place      INT          NOT NULL,
  tenant     VARCHAR(128) NOT NULL,
  time_zone  VARCHAR(64)  NOT NULL,
  status     ENUM ('QUEUED', 'RUNNING', 'SUCCEEDED', 'FAILED', 'CANCELLED') NOT NULL DEFAULT 'QUEUED',
  not_before DATETIME     NOT NULL,
  PRIMARY KEY (batch_seq, place),
  KEY by_turn (status, batch_seq, not_before, place),
  KEY by_tenant (tenant)
) COLLATE utf8mb4_0900_bin;

-- It copies how its task ended, since the tenant may delete the task.
CREATE TABLE run_step (
  batch_seq BIGINT      NOT NULL,
  place     INT         NOT NULL,
  step      TINYINT     NOT NULL,
  status    ENUM ('QUEUED', 'RUNNING', 'SUCCEEDED', 'FAILED', 'CANCELLED', 'SKIPPED') NOT NULL DEFAULT 'QUEUED',
  begun     BOOLEAN     NOT NULL DEFAULT FALSE,
  task_id   VARCHAR(36) NULL COMMENT 'kept for a retry, so that an import resumes',
  result    MEDIUMTEXT  NULL,
  warnings  MEDIUMTEXT  NULL,
  error     TEXT        NULL,
  PRIMARY KEY (batch_seq, place, step),
  UNIQUE KEY by_task (task_id)
) COLLATE utf8mb4_0900_bin;

-- Every tasklet that a worker has announced, for checking a batch while all are down.
CREATE TABLE tasklet (
  name VARCHAR(255) NOT NULL PRIMARY KEY
) COLLATE utf8mb4_0900_bin;

CREATE TABLE schedule (
  seq        BIGINT       NOT NULL AUTO_INCREMENT PRIMARY KEY,
  id         VARCHAR(36)  NOT NULL,
  owner      VARCHAR(128) NOT NULL,
  name       VARCHAR(100) NOT NULL,
  caller     MEDIUMTEXT   NOT NULL,
  request    MEDIUMTEXT   NOT NULL,
  next_local DATETIME     NULL COMMENT 'on the wall clock of its zone, which may skip that time; NULL while paused',
  next_at    DATETIME     NULL,
  created_at DATETIME(6)  NOT NULL,
  CHECK ((next_local IS NULL) = (next_at IS NULL)),
  UNIQUE KEY by_id (id),
  UNIQUE KEY by_name (owner, name),
  KEY by_next (next_at)
) COLLATE utf8mb4_0900_bin;

CREATE TABLE delivery (
  seq             BIGINT       NOT NULL AUTO_INCREMENT PRIMARY KEY,
  endpoint        VARCHAR(64)  NOT NULL,
  event_id        BIGINT       NOT NULL,
  tenant          VARCHAR(128) NOT NULL,
  body            TEXT         NOT NULL,
  status          ENUM ('PENDING', 'DELIVERED', 'FAILED') NOT NULL DEFAULT 'PENDING',
  attempts        INT          NOT NULL DEFAULT 0,
  last_answer     VARCHAR(64)  NULL,
  last_attempt_at DATETIME(6)  NULL,
  next_attempt_at DATETIME(6)  NULL,
  created_at      DATETIME(6)  NOT NULL,
  CONSTRAINT pending_has_next_attempt CHECK ((status = 'PENDING') = (next_attempt_at IS NOT NULL)),
  UNIQUE KEY by_event (endpoint, event_id),
  KEY by_due (endpoint, next_attempt_at),
  KEY by_status (status, seq),
  KEY by_tenant (tenant),
  KEY by_age (created_at)
) COLLATE utf8mb4_0900_bin;

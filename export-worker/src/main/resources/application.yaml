spring:
  application.name: export-worker
  config.import: classpath:sluice-common.yaml
  # The announcement must never wait behind a chore that is waiting for a server.
  task.scheduling.pool.size: 5
# A worker serves only its health and its metrics.
server:
  port: 9082
  tomcat.threads: {min-spare: 1, max: 8}
management.endpoint.health.group.announced.include: announcer
management.metrics.distribution.slo.sluice.page: 5ms, 10ms, 25ms, 50ms, 100ms, 250ms, 1s, 5s, 30s

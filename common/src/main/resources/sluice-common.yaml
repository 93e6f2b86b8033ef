spring:
  main.banner-mode: "off"
  rabbitmq:
    connection-timeout: 2s
    requested-heartbeat: 10s
    publisher-confirm-type: correlated
    publisher-returns: true
server:
  max-http-request-header-size: 64KB
management:
  endpoints.web.exposure.include: health, prometheus
  endpoint.health.probes.enabled: true
  # A service is not ill because a server is: restarting it would mend nothing.
  health:
    rabbit.enabled: false
    db.enabled: false
    diskspace.enabled: false

# For docker-compose.yml. Docker's DNS answers with every container of a service, so scaled workers are found too.
global:
  scrape_interval: 10s
  evaluation_interval: 10s
rule_files: [rules.yml]
scrape_configs:
  - job_name: sluice
    metrics_path: /actuator/prometheus
    dns_sd_configs:
      - {names: [gateway], type: A, port: 9080}
      - {names: [registry], type: A, port: 9081}
      - {names: [worker], type: A, port: 9082}

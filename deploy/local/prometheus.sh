# shellcheck shell=bash
# Prometheus, on request. It finds each service by a file that lasts as long as the service's recorded id.

record_target() {
  echo "[{\"targets\": [\"127.0.0.1:$(port_of "$1-management")\"], \"labels\": {\"instance\": \"$1\"}}]" >"$SLUICE_HOME/run/$1.json"
}

launch_prometheus() {
  local bin config=$SLUICE_HOME/config/prometheus.yml
  claim_ports prometheus
  bin=$(installed "$CHECKOUT/deploy/local/prometheus.yml")
  cp "$CHECKOUT/deploy/prometheus/rules.yml" "$SLUICE_HOME/config/rules.yml"
  cat >"$config" <<END
global: {scrape_interval: 2s, evaluation_interval: 2s}
rule_files: [rules.yml]
scrape_configs:
  - job_name: sluice
    metrics_path: /actuator/prometheus
    file_sd_configs: [{files: [../run/*.json], refresh_interval: 5s}]
END
  spawn prometheus "$bin/prometheus" --config.file="$config" --storage.tsdb.path="$SLUICE_HOME/data/prometheus" \
    --web.listen-address="127.0.0.1:$(port_of prometheus)"
}

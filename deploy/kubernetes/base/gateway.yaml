apiVersion: apps/v1
kind: Deployment
metadata:
  name: sluice-gateway
spec:
  replicas: 2
  strategy: {rollingUpdate: {maxUnavailable: 0}}
  selector:
    matchLabels: {app.kubernetes.io/name: sluice-gateway}
  template:
    metadata:
      labels: {app.kubernetes.io/name: sluice-gateway}
      annotations: {prometheus.io/scrape: "true", prometheus.io/port: "9080", prometheus.io/path: /actuator/prometheus}
    spec:
      containers:
        - name: sluice
          image: sluice/api-gateway
          ports:
            - {name: http, containerPort: 8080}
            - {name: management, containerPort: 9080}
          envFrom:
            - configMapRef: {name: sluice-shared}
            - configMapRef: {name: sluice-gateway}
            - secretRef: {name: sluice-shared}
            - secretRef: {name: sluice-gateway, optional: true}
          env:
            - {name: SLUICE_REGISTRY_URL, value: "http://sluice-registry:8081"}
          resources:
            requests: {cpu: 250m, memory: 768Mi}
            limits: {cpu: "2", memory: 768Mi}
          # Requests still arrive for a moment after a pod has left its Service.
          lifecycle: {preStop: {exec: {command: [sleep, "5"]}}}
---
apiVersion: v1
kind: Service
metadata:
  name: sluice-gateway
spec:
  selector: {app.kubernetes.io/name: sluice-gateway}
  ports: [{name: http, port: 8080, targetPort: http}]
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: sluice-gateway
spec:
  maxUnavailable: 1
  selector:
    matchLabels: {app.kubernetes.io/name: sluice-gateway}

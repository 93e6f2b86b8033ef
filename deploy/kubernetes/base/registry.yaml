apiVersion: apps/v1
kind: Deployment
metadata:
  name: sluice-registry
spec:
  replicas: 2
  strategy: {rollingUpdate: {maxUnavailable: 0}}
  selector:
    matchLabels: {app.kubernetes.io/name: sluice-registry}
  template:
    metadata:
      labels: {app.kubernetes.io/name: sluice-registry}
      annotations: {prometheus.io/scrape: "true", prometheus.io/port: "9081", prometheus.io/path: /actuator/prometheus}
    spec:
      containers:
        - name: sluice
          image: sluice/task-registry
          ports:
            - {name: http, containerPort: 8081}
            - {name: management, containerPort: 9081}
          envFrom:
            - configMapRef: {name: sluice-shared}
            - configMapRef: {name: sluice-registry}
            - secretRef: {name: sluice-shared}
            - secretRef: {name: sluice-registry}
          resources:
            requests: {cpu: 500m, memory: 768Mi}
            limits: {cpu: "2", memory: 768Mi}
          # Requests still arrive for a moment after a pod has left its Service.
          lifecycle: {preStop: {exec: {command: [sleep, "5"]}}}
---
apiVersion: v1
kind: Service
metadata:
  name: sluice-registry
spec:
  selector: {app.kubernetes.io/name: sluice-registry}
  ports: [{name: http, port: 8081, targetPort: http}]
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: sluice-registry
spec:
  maxUnavailable: 1
  selector:
    matchLabels: {app.kubernetes.io/name: sluice-registry}

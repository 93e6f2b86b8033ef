apiVersion: apps/v1
kind: Deployment
metadata:
  name: sluice-worker
spec:
  strategy: {rollingUpdate: {maxUnavailable: 0}}
  selector:
    matchLabels: {app.kubernetes.io/name: sluice-worker}
  template:
    metadata:
      labels: {app.kubernetes.io/name: sluice-worker}
      annotations: {prometheus.io/scrape: "true", prometheus.io/port: "9082", prometheus.io/path: /actuator/prometheus}
    spec:
      containers:
        - name: sluice
          image: sluice/export-worker
          ports:
            - {name: management, containerPort: 9082}
          envFrom:
            - configMapRef: {name: sluice-shared}
            - configMapRef: {name: sluice-worker}
            - secretRef: {name: sluice-shared}
            - secretRef: {name: sluice-worker}
          env:
            - {name: SLUICE_REGISTRY_URL, value: "http://sluice-registry:8081"}
            - {name: SLUICE_DATASETS, value: /datasets}
            - {name: SLUICE_SCRATCH, value: /scratch}
          resources:
            requests: {cpu: "2", memory: 1Gi}
            limits: {cpu: "2", memory: 1Gi}
          volumeMounts:
            - {name: datasets, mountPath: /datasets, readOnly: true}
            - {name: scratch, mountPath: /scratch}
      volumes:
        - {name: datasets, configMap: {name: sluice-datasets}}
        - {name: scratch, emptyDir: {sizeLimit: 20Gi}}

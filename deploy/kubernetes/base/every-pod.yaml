# A patch for all three Deployments.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: any
spec:
  template:
    spec:
      automountServiceAccountToken: false
      # Kubernetes would add variables such as SLUICE_REGISTRY_PORT, which Spring takes for settings.
      enableServiceLinks: false
      terminationGracePeriodSeconds: 60
      securityContext:
        runAsNonRoot: true
        runAsUser: 10001
        runAsGroup: 10001
        fsGroup: 10001
        seccompProfile: {type: RuntimeDefault}
      containers:
        - name: sluice
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
          # No probe asks a dependency.
          startupProbe: {httpGet: {path: /actuator/health/liveness, port: management}, periodSeconds: 3, failureThreshold: 100}
          livenessProbe: {httpGet: {path: /actuator/health/liveness, port: management}, timeoutSeconds: 5, failureThreshold: 6}
          readinessProbe: {httpGet: {path: /actuator/health/readiness, port: management}, timeoutSeconds: 5, periodSeconds: 5}
          volumeMounts: [{name: tmp, mountPath: /tmp}]
      volumes: [{name: tmp, emptyDir: {sizeLimit: 10Gi}}]

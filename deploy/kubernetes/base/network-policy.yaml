# The registry believes what its callers say about a user, so only the other two services may call it.
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: sluice-registry
spec:
  podSelector:
    matchLabels: {app.kubernetes.io/name: sluice-registry}
  policyTypes: [Ingress]
  ingress:
    - ports: [{port: http}]
      from:
        - podSelector:
            matchExpressions: [{key: app.kubernetes.io/name, operator: In, values: [sluice-gateway, sluice-worker]}]
    - ports: [{port: management}]

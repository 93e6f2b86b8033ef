apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources: [gateway.yaml, registry.yaml, worker.yaml, network-policy.yaml]
patches:
  - {path: every-pod.yaml, target: {kind: Deployment}}

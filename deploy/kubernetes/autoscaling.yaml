# Needs KEDA. The queues say nothing about the backlog, which waits in the registry. The slots that it wants are those
# that the caps and reader limits would let it fill, so no worker is added that would stand idle.
apiVersion: keda.sh/v1alpha1
kind: ScaledObject
metadata:
  name: sluice-worker
spec:
  scaleTargetRef: {name: sluice-worker}
  minReplicaCount: 2
  maxReplicaCount: 20
  advanced:
    horizontalPodAutoscalerConfig:
      # A worker that stops hands its steps back, and their work so far is done again.
      behavior: {scaleDown: {stabilizationWindowSeconds: 600}}
  triggers:
    - type: prometheus
      metadata:
        serverAddress: http://prometheus.monitoring:9090
        # Workers needed: the slots wanted, over the slots that one worker has, in the lane that needs more.
        query: max(max by (lane) (sluice_slots_wanted) / (max by (lane) (sluice_slots) > 0)) * max(sluice_workers)
        threshold: "1"
        ignoreNullValues: "false"

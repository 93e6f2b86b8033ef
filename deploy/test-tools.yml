channels:
  - conda-forge
  - nodefaults
dependencies:
  - docker-compose
  - kustomize
  - seaweedfs

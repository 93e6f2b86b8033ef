channels:
  - conda-forge
  - nodefaults
dependencies:
  - prometheus

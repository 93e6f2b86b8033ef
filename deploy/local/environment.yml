channels:
  - conda-forge
  - nodefaults
dependencies:
  - mysql-server=8.4
  - mysql-client=8.4
  - minio-server
  - rabbitmq-server=4.2

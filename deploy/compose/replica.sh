#!/usr/bin/env bash
# MySQL's image runs this once. Replication begins when the image then starts the server for good.
MYSQL_PWD=$MYSQL_ROOT_PASSWORD mysql -u root <<END
CHANGE REPLICATION SOURCE TO SOURCE_HOST = 'mysql', SOURCE_USER = 'replicator', SOURCE_PASSWORD = '$REPLICATION_PASSWORD',
  SOURCE_AUTO_POSITION = 1, SOURCE_SSL = 1, SOURCE_CONNECT_RETRY = 2, SOURCE_RETRY_COUNT = 10000000;
END

/* The service's folder, and the service that runs from it. */
#ifndef TURNPOST_DAEMON_SERVICE_DIR_H
#define TURNPOST_DAEMON_SERVICE_DIR_H

#include "daemon/config.h"
#include "table/core/service.h"

#define CONFIG_NAME "turnpost.conf"
#define SECRET_NAME "secret.key"

struct service_dir {
	struct arena *arena;
	const char *folder;
	struct config config;
	struct service service;
	struct cluster *cluster; /* NULL with a database of the operator's */
};

/* Makes the folder, its secret, its configuration and games/, as far as they are missing. */
MUST_CHECK bool service_dir_create(struct arena *arena, const char *folder,
				   const struct facts *settings);

/* Reads the configuration and the secret, and touches no database. Logs any failure. */
MUST_CHECK bool service_dir_read(struct arena *arena, const char *folder,
				 struct service_dir *service_dir);
/* Makes the pool that the configuration calls for, and leaves the schema alone. */
MUST_CHECK bool service_dir_reach_database(struct service_dir *service_dir);
/* After service_dir_read: starts the embedded database if need be, and migrates. Logs any failure.
 */
MUST_CHECK bool service_dir_connect(struct service_dir *service_dir);

/* Reads and connects. The arena closes the service when it is freed. Returns NULL on failure. */
struct service_dir *service_dir_open(struct arena *arena, const char *folder);

#endif

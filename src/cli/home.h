/* The service's folder, and the service that runs from it. */
#ifndef TURNPOST_CLI_HOME_H
#define TURNPOST_CLI_HOME_H

#include "cli/arguments.h"
#include "cli/config.h"
#include "table/service.h"

#define CONFIG_NAME "turnpost.conf"
#define SECRET_NAME "secret.key"

struct home {
	struct arena *arena;
	const char *folder;
	struct config config;
	struct service service;
	struct cluster *cluster; /* NULL with a database of the operator's */
};

/* --dir, then $TURNPOST_DIR, then the XDG data folder. */
const char *home_folder(const struct arguments *arguments);

/* Makes the folder, its secret and its configuration, as far as they are missing. */
MUST_CHECK bool home_create(struct arena *arena, const char *folder, const struct facts *settings);

/* Reads the configuration and the secret, and touches no database. Logs any failure. */
MUST_CHECK bool home_read(struct arena *arena, const char *folder, struct home *home);
/* Makes the pool that the configuration calls for, and leaves the schema alone. */
MUST_CHECK bool home_reach_database(struct home *home);
/* After home_read: starts the embedded database if need be, and migrates. Logs any failure. */
MUST_CHECK bool home_connect(struct home *home);

/* Reads and connects. The arena closes the home when it is freed. Returns NULL on failure. */
struct home *home_open(struct arena *arena, const char *folder);

#endif

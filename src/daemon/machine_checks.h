/* What a service needs of its machine, and can lose in an upgrade of the system. */
#ifndef TURNPOST_DAEMON_MACHINE_CHECKS_H
#define TURNPOST_DAEMON_MACHINE_CHECKS_H

#include "daemon/service_dir.h"

/* A sentence for each zone in use whose rules come from this source, which is not the system. */
struct strings machine_zone_troubles(struct arena *arena, struct db *db, enum zone_source source);

/* Says what to do if apt could remove the private cluster's PostgreSQL as unused, or is NULL. */
const char *machine_autoremove_trouble(const struct service_dir *service_dir);

#endif

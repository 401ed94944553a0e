/*
 * The embedded PostgreSQL cluster, in DIR/db. It listens only on a Unix socket there. The first
 * process that needs it starts it, and the last one to leave stops it.
 */
#ifndef TURNPOST_STORE_DB_CLUSTER_H
#define TURNPOST_STORE_DB_CLUSTER_H

#include <stdbool.h>

struct cluster;

/*
 * Creates and starts the cluster as needed. `programs` is the folder of initdb and pg_ctl, or NULL
 * to look for it. Returns NULL after logging why not.
 */
struct cluster *cluster_join(const char *folder, const char *programs);
void cluster_leave(struct cluster *cluster);

/* For libpq, in this process only. */
const char *cluster_url(const struct cluster *cluster);

/* The Debian package of the programs that run it, or NULL if they are from elsewhere. */
const char *cluster_package(const struct cluster *cluster);

/* Starts the cluster again if it has stopped. Any thread may call it; it suits pool_new. */
bool cluster_revive(void *cluster);

#endif

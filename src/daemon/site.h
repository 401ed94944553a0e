/* The web server, as the configuration has it. */
#ifndef TURNPOST_DAEMON_SITE_H
#define TURNPOST_DAEMON_SITE_H

#include "daemon/service_dir.h"
#include "web/server.h"

/* The public URL, or else the address and this port. It has no final slash. */
const char *site_url(const struct service_dir *service_dir, int port);

/* Call it after daemon_new. `demo` may be NULL. Returns NULL after logging why not. */
struct server *site_start(const struct service_dir *service_dir, const struct demo *demo,
			  int listener);

#endif

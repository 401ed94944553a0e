#include "daemon/machine_checks.h"

#include <glib.h>
#include <inttypes.h>
#include <string.h>

#include "store/db/cluster.h"
#include "store/service/zones.h"

/* As in contrib/debian/apt.conf. */
#define KEPT_PACKAGES "^postgresql-[0-9]+$"

struct strings machine_zone_troubles(struct arena *arena, struct db *db, enum zone_source source)
{
	struct zone_uses uses = zones_in_use(db);
	struct strings troubles = {0};
	const char *outcome = source == ZONE_MISSING ? "its times and deadlines are in UTC"
						     : "ICU's rules, which may be older, are used";

	FOR_EACH (use, uses)
		if (zone_at(use->zone, 0).source == source)
			PUSH(arena, troubles,
			     text_format(arena,
					 "the system lacks %s, so %s (games: %s; people: %" PRId64
					 "); install or upgrade tzdata, or choose another zone",
					 use->zone, outcome, use->games ? use->games : "none",
					 use->people));
	return troubles;
}

/* A program that the machine lacks prints nothing. */
static bool prints(const char *const *argv, const char *text)
{
	g_autofree char *output = NULL;

	return g_spawn_sync(NULL, (char **)argv, NULL,
			    G_SPAWN_SEARCH_PATH | G_SPAWN_STDERR_TO_DEV_NULL, NULL, NULL, &output,
			    NULL, NULL, NULL) &&
	       strstr(output, text);
}

/* Debian's own guard covers a version only while one of Debian's clusters uses it. */
const char *machine_autoremove_trouble(const struct service_dir *service_dir)
{
	const char *package = service_dir->cluster ? cluster_package(service_dir->cluster) : NULL;

	if (!package ||
	    prints((const char *[]){"apt-config", "dump", "APT::NeverAutoRemove", NULL},
		   KEPT_PACKAGES) ||
	    !prints((const char *[]){"apt-mark", "showauto", package, NULL}, package))
		return NULL;
	return text_format(service_dir->arena,
			   "the database opens only with %s, which apt may remove as unused after "
			   "an upgrade of the system; run \"sudo apt-mark manual %s\"",
			   package, package);
}

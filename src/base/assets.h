/* The files compiled into the program: migrations, templates, catalogues and rulebooks. */
#ifndef TURNPOST_BASE_ASSETS_H
#define TURNPOST_BASE_ASSETS_H

#include "base/arena.h"

struct asset {
	const char *path;  /* from the top of the source tree */
	const char *bytes; /* followed by a NUL */
	size_t size;
};

/* In the order of ASSETS in the makefiles, and ended by one with no path. */
extern const struct asset assets[];

/* Returns NULL if there is no such file. */
const struct asset *asset_find(const char *path);

#endif

#include "store/db/pg_binaries.h"

#include <glib.h>
#include <string.h>
#include <unistd.h>

#include "base/text.h"

bool programs_are_in(struct arena *arena, const char *folder)
{
	return access(text_format(arena, "%s/pg_ctl", folder), X_OK) == 0;
}

static const char *from_shelf(struct arena *arena, const char *shelf, const char *version)
{
	const char *folder = text_format(arena, "%s/%s/bin", shelf, version);

	return programs_are_in(arena, folder) ? folder : NULL;
}

/* A version can be there with its client programs alone. */
static const char *newest_on_shelf(struct arena *arena, const char *shelf)
{
	GDir *listing = g_dir_open(shelf, 0, NULL);
	const char *newest = NULL, *version;

	if (!listing)
		return NULL;
	while ((version = g_dir_read_name(listing))) {
		const char *folder = from_shelf(arena, shelf, version);

		if (folder && (!newest || strverscmp(folder, newest) > 0))
			newest = folder;
	}
	g_dir_close(listing);
	return newest;
}

const char *programs_choose(struct arena *arena, struct program_places places, const char *version)
{
	const char *its_own = version ? from_shelf(arena, places.shelf, version) : NULL;

	if (its_own)
		return its_own;
	/* What the build found on the shelf may since have been overtaken, or removed. */
	if (!text_starts(places.built_with, places.shelf) &&
	    programs_are_in(arena, places.built_with))
		return places.built_with;
	return version ? NULL : newest_on_shelf(arena, places.shelf);
}

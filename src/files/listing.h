/* A folder's files by name alone, so that their bytes can be loaded one at a time, or later. */
#ifndef TURNPOST_FILES_LISTING_H
#define TURNPOST_FILES_LISTING_H

#include "base/json.h"

struct listed_file {
	const char *path;
	const char *id;   /* of a stored file */
	const char *text; /* in place of that */
	int64_t size;
};

NAMED_LIST(listing, struct listed_file);

int64_t listing_bytes(struct listing listing);

/* The stored form. */
json_t *listing_to_json(struct listing listing);
struct listing listing_from_json(struct arena *arena, json_t *array);

#endif

#include "files/listing.h"

int64_t listing_bytes(struct listing listing)
{
	int64_t bytes = 0;

	FOR_EACH (file, listing)
		bytes += file->size;
	return bytes;
}

json_t *listing_to_json(struct listing listing)
{
	json_t *array = json_array();

	FOR_EACH (file, listing)
		json_array_append_new(array, json_pack("{s:s, s:s*, s:s*, s:I}", "path", file->path,
						       "id", file->id, "text", file->text, "size",
						       (json_int_t)file->size));
	return array;
}

struct listing listing_from_json(struct arena *arena, json_t *array)
{
	struct listing listing = {0};
	json_t *file;
	size_t index;

	json_array_foreach (array, index, file)
		if (json_text_at(file, "path"))
			PUSH(arena, listing,
			     {json_text_at(file, "path"), json_text_at(file, "id"),
			      json_text_at(file, "text"), json_number_at(file, "size")});
	return listing;
}

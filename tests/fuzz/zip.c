/* Any bytes as a zip. What comes out stays within its folder and its limits, and packs again. */
#include "files/zip.h"

#include <string.h>

#include "fuzz.h"

static const struct zip_limits limits = {.files = 8, .file_bytes = 20000, .total_bytes = 50000};

static void check_path(struct arena *arena, const char *path)
{
	struct strings parts = text_split(arena, path, '/');

	FOR_EACH (part, parts)
		REQUIRE(**part && **part != '.' && !strpbrk(*part, "\\:\n"));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	struct arena *arena = arena_new();
	struct attachment zip = {"a.zip", size ? (const char *)data : "", size};
	struct attachments files;
	const struct message *wrong = zip_read(arena, &zip, limits, &files);
	int64_t total = 0;

	REQUIRE((int64_t)files.count <= (wrong ? 0 : limits.files));
	FOR_EACH (file, files) {
		check_path(arena, file->name);
		REQUIRE((int64_t)file->size <= limits.file_bytes);
		total += (int64_t)file->size;
	}
	REQUIRE(total <= limits.total_bytes);
	zip_drop_top_folders(files, (struct strings){0});
	FOR_EACH (file, files)
		check_path(arena, file->name);
	if (files.count) {
		zip = zip_write(arena, "again.zip", files);
		REQUIRE(zip_is_packed(&zip));
	}
	arena_free(arena);
	return 0;
}

/* Any bytes as a photo. One that has been stripped has no place, and nothing more to lose. */
#include "files/photo.h"

#include <string.h>

#include "fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	struct arena *arena = arena_new();
	struct attachment file = {"a.jpg", size ? (const char *)data : "", size};
	struct bare_photo once, twice;

	if (photo_strip(arena, &file, &once) && photo_strip(arena, &once.file, &twice)) {
		REQUIRE(!twice.had_place && twice.file.size == once.file.size);
		REQUIRE(memcmp(once.file.bytes, twice.file.bytes, once.file.size) == 0);
	}
	arena_free(arena);
	return 0;
}

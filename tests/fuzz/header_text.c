/* Encoded words and file names in headers. Whatever they hold, the result is text. */
#include "mail/parse/header_text.h"

#include <glib.h>

#include "fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	struct arena *arena = arena_new();
	const char *value = text_clean(arena, (const char *)data, size);
	const char *name = header_encoded_file_name(arena, value);

	REQUIRE(g_utf8_validate(header_text(arena, value), -1, NULL));
	REQUIRE(!name || g_utf8_validate(name, -1, NULL));
	arena_free(arena);
	return 0;
}

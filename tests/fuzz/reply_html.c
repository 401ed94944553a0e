/* An HTML reply. */
#include "mail/parse/html.h"
#include "reply.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	struct arena *arena = arena_new();

	check_reply(arena, html_to_text(arena, text_clean(arena, (const char *)data, size), NULL),
		    WRAPPED_NOT);
	arena_free(arena);
	return 0;
}

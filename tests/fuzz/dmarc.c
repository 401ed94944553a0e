/* Authentication-Results headers. No header that a forger adds can clear a failure. */
#include "mail/parse/dmarc.h"

#include "fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	struct arena *arena = arena_new();
	struct fact headers[] = {
		{"from", "ann@example.test"},
		{"authentication-results", "mx.test; dmarc=fail header.from=example.test"},
		{"received", "from forger.test by mx.test"},
		{"authentication-results", text_clean(arena, (const char *)data, size)},
	};
	struct facts all = {headers, COUNT_OF(headers)};

	REQUIRE(dmarc_failed(arena, all, NULL));
	REQUIRE(dmarc_failed(arena, all, "mx.test"));
	arena_free(arena);
	return 0;
}

/* A pasted list of addresses. What is read from it must read the same again. */
#include "model/address_list.h"

#include "base/address.h"
#include "fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	struct arena *arena = arena_new();
	struct strings addresses = {0};

	if (!address_list_read(arena, text_clean(arena, (const char *)data, size), &addresses))
		FOR_EACH (address, addresses)
			REQUIRE(text_equal(address_read(arena, *address), *address));
	arena_free(arena);
	return 0;
}

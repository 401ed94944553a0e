/* Bytes of any charset, as a plain reply and as a flowed one. */
#include "files/charset.h"
#include "mail/parse/flowed.h"
#include "mail/parse/signed_mail.h"
#include "reply.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	static const char *const labels[] = {NULL, "utf-8", "koi8-r", "shift_jis"};
	struct arena *arena = arena_new();
	const char *text =
		charset_decode(arena, (const char *)data, size, labels[size % COUNT_OF(labels)]);

	check_reply(arena, pgp_unwrap(arena, text), WRAPPED_HARD);
	check_reply(arena, flowed_unwrap(arena, ORDER_WORDS, text, size % 3 == 0), WRAPPED_NOT);
	arena_free(arena);
	return 0;
}

/* What must hold of the typed text of any reply. */
#ifndef TURNPOST_TESTS_FUZZ_REPLY_H
#define TURNPOST_TESTS_FUZZ_REPLY_H

#include "fuzz.h"
#include "mail/parse/reply/verbatim.h"
#include "model/mail_markers.h"

#define ORDER_WORDS ((struct strings){(const char *[]){"go", "play"}, 2})

static inline void check_reply(struct arena *arena, const char *text, enum wrapping wrapping)
{
	/* Longer than the text, which therefore cannot hold it. */
	char *secret = arena_adopt(arena, g_strnfill(strlen(text) + 100, 's'), g_free);
	const char *above_old_mail =
		text_format(arena, "%s\n\n" MARK_OPEN "\n%s\n" MARK_CLOSE "\n", text, secret);
	const char *above_our_mail =
		text_format(arena, "%s\n\n" MARK_HIDDEN_OPEN "%s" MARK_HIDDEN_CLOSE, text, secret);

	REQUIRE(g_utf8_validate(typed_text(arena, ORDER_WORDS, text, wrapping).text, -1, NULL));
	REQUIRE(!strstr(typed_text(arena, ORDER_WORDS, above_old_mail, wrapping).text, secret));
	REQUIRE(!strstr(typed_text(arena, ORDER_WORDS, above_our_mail, wrapping).text, secret));
	REQUIRE(g_utf8_validate(verbatim_text(arena, text, wrapping).text, -1, NULL));
}

#endif

#include "table/parse/typed.h"

#include <glib.h>

#include <string.h>

#include "games/kit/orders.h"
#include "model/mail_markers.h"

const char *typed_quote(struct arena *arena, const char *typed)
{
	return text_shorten(arena, marks_scrub(arena, text_trim(arena, typed)), MAX_QUOTED);
}

const struct message *typed_refusal(struct arena *arena, const char *typed,
				    const struct message *reason)
{
	return MESSAGE(arena, "refusal.line", ARG_TEXT("line", typed_quote(arena, typed)),
		       ARG_MESSAGE("reason", reason));
}

const char *typed_first_word(struct arena *arena, const char *line)
{
	struct strings orders = orders_split(arena, text_shorten(arena, line, MAX_QUOTED));

	return orders.count ? text_slice(arena, orders.items[0], strcspn(orders.items[0], " :"))
			    : "";
}

const char *typed_after_word(const char *text)
{
	text = orders_skip_spaces(text);
	while (*text && *text != ':' && orders_skip_spaces(text) == text)
		text = g_utf8_next_char(text);
	return text + (*text == ':');
}

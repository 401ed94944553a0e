#include "web/http/held_form.h"

#include <glib.h>

#include "web/http/cookies.h"

static json_t *held_values(const struct exchange *exchange, const char *title,
			   const struct message *reason)
{
	struct arena *arena = exchange->arena;
	json_t *values = page_values(arena, MESSAGE(arena, title)), *value;
	const char *name;

	put_words(arena, values, "reason", reason);
	put_text(values, "url", exchange_url(exchange));
	put_flag(values, "is_multipart", exchange->upload != NULL);
	put_flag(values, "had_files", upload_files(exchange->upload, NULL).count);
	json_object_foreach (exchange->form, name, value) {
		json_t *field = put_item(values, "fields");

		put_text(field, "name", name);
		json_object_set(field, "value", value);
	}
	return values;
}

struct response respond_held(struct exchange *exchange, unsigned status,
			     const struct message *reason)
{
	return respond_page(exchange, status, "web/account/held.html",
			    held_values(exchange, "web.held.title", reason));
}

struct response respond_held_for_sign_in(struct exchange *exchange)
{
	struct arena *arena = exchange->arena;

	/* Any other form keeps its token, so that only the person it was made for can send it. */
	if (cookies_form_is_persons(exchange)) {
		put_text(exchange->form, "csrf", exchange->frame.csrf);
		return respond_held(exchange, MHD_HTTP_FORBIDDEN,
				    MESSAGE(arena, "web.held.renewed"));
	}

	json_t *values =
		held_values(exchange, "web.sign-in.ended",
			    MESSAGE(arena, exchange->person ? "web.held.another" : "web.held.how"));

	put_flag(values, "needs_sign_in", true);
	put_text(values, "next",
		 arena_adopt(arena, g_uri_escape_string(exchange_url(exchange), "/", false),
			     g_free));
	if (!exchange->person)
		facts_set(arena, &exchange->headers, "WWW-Authenticate", "Cookie");
	return respond_page(exchange, exchange->person ? MHD_HTTP_FORBIDDEN : MHD_HTTP_UNAUTHORIZED,
			    "web/account/held.html", values);
}

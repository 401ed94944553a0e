/* The demo's stand-in for a mail client. */
#include <glib.h>

#include "web/pages/handlers.h"

/* A mail styles itself inline. In its frame it may do that, and nothing but follow a link. */
#define MAIL_POLICY                                                                                \
	"default-src 'none'; style-src 'unsafe-inline'; img-src data:; form-action 'none'; "       \
	"base-uri 'none'; frame-ancestors 'self'; sandbox allow-top-navigation-by-user-activation"

static struct demo_mails list_mail(struct exchange *exchange)
{
	exchange_end_transaction(exchange);
	return exchange->site->demo->list_mail(exchange->site->demo, exchange->arena);
}

/* Returns NULL if the path names none. */
static const struct demo_mail *find_mail(struct exchange *exchange)
{
	struct demo_mails mails = list_mail(exchange);

	FOR_EACH (mail, mails)
		if (text_equal(mail->id, exchange->word))
			return mail;
	return NULL;
}

static void put_heading(struct arena *arena, json_t *values, const struct demo_mail *mail)
{
	put_text(values, "id", mail->id);
	put_text(values, "from", mail->from);
	put_text(values, "to", mail->to);
	put_text(values, "subject", mail->subject);
	put_text(values, "date", time_words(arena, mail->date, NULL));
}

static const char *stamp_of_mail(struct arena *arena, struct demo_mails mails)
{
	return stamp_of(arena, text_format(arena, "%zu", mails.count));
}

struct response show_demo_mail(struct exchange *exchange)
{
	struct arena *arena = exchange->arena;
	struct demo_mails mails = list_mail(exchange);
	json_t *values = page_values(arena, MESSAGE(arena, "web.mailroom.title"));

	FOR_EACH (mail, mails)
		put_heading(arena, put_item(values, "mails"), mail);
	put_text(values, "stamp", stamp_of_mail(arena, mails));
	put_flag(values, "sent", exchange_query(exchange, "sent") != NULL);
	return respond_page(exchange, MHD_HTTP_OK, "web/mailroom.html", values);
}

struct response show_demo_mail_stamp(struct exchange *exchange)
{
	return respond_text(stamp_of_mail(exchange->arena, list_mail(exchange)));
}

struct response show_mail(struct exchange *exchange)
{
	const struct demo_mail *mail = find_mail(exchange);
	json_t *values = json_in(exchange->arena, json_object());

	if (!mail)
		return respond_not_found(exchange);
	put_heading(exchange->arena, values, mail);
	put_text(values, "page_title", mail->subject);
	put_text(values, "text", mail->text);
	put_flag(values, "as_text", text_equal(exchange_query(exchange, "as"), "text"));
	put_text(values, "typed", exchange_query(exchange, "body"));
	return respond_page(exchange, MHD_HTTP_OK, "web/mail.html", values);
}

static const char *replace_all(struct arena *arena, const char *text, const char *pattern,
			       const char *replacement)
{
	GRegex *regex = g_regex_new(pattern, G_REGEX_RAW, 0, NULL);
	char *replaced = g_regex_replace_literal(regex, text, -1, 0, replacement, 0, NULL);

	g_regex_unref(regex);
	return arena_adopt(arena, replaced, g_free);
}

struct response show_mail_html(struct exchange *exchange)
{
	struct arena *arena = exchange->arena;
	const struct demo *demo = exchange->site->demo;

	exchange_end_transaction(exchange);

	const char *html = demo->html_of_mail(demo, arena, exchange->word);

	if (!html)
		return respond_not_found(exchange);
	/* As in a mail client, a mailto: link starts a reply with its body filled in. */
	html = replace_all(arena, html, "href=\"mailto:[^?\"]*",
			   text_format(arena, "href=\"/mailroom/%s", exchange->word));

	struct response response =
		respond_html(MHD_HTTP_OK, replace_all(arena, html, "<a\\s", "<a target=\"_top\" "));

	response.policy = MAIL_POLICY;
	return response;
}

struct response answer_mail(struct exchange *exchange)
{
	const struct demo *demo = exchange->site->demo;
	const char *typed = exchange_field(exchange, "typed");
	const char *reply_id = stamp_of(exchange->arena, exchange_field(exchange, "request_id"));

	if (!find_mail(exchange))
		return respond_not_found(exchange);
	if (!demo->answer_mail(demo, exchange->arena, exchange->word, reply_id, typed))
		return respond_unavailable(exchange);
	return respond_redirect(exchange, "/mailroom?sent=1");
}

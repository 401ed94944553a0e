#include <glib.h>

#include "base/address.h"
#include "store/people/sign_ins.h"
#include "table/play/commit.h"
#include "web/account/handlers.h"
#include "web/account/links.h"
#include "web/http/cookies.h"
#include "web/http/throttle.h"
#include "web/pages/form_submit.h"
#include "web/pages/handlers.h"

/* Longer than the work takes, so the time does not tell whether we know an address. */
#define ANSWER_MICROSECONDS 300000

/* With no dot and no second slash, a path cannot leave the site. */
#define PAGE_OF_OURS                                                                               \
	"^(?!/sign-in)(/[\\w-]{1,64}){1,8}(\\?[\\w.~%=&+-]{1,1000})?(#[\\w-]{1,64})?\\z"

/* It goes into a Location header later. Whether there is such a page is not looked up. */
static const char *destination_for(const char *url)
{
	return url && g_regex_match_simple(PAGE_OF_OURS, url, G_REGEX_RAW, 0) && g_str_is_ascii(url)
		       ? url
		       : NULL;
}

/* They are the same whatever address was typed. */
static json_t *entrance_values(const struct exchange *exchange, const char *title, const char *next)
{
	struct arena *arena = exchange->arena;
	const struct service *service = exchange->site->service;
	json_t *values = page_values(arena, MESSAGE(arena, title));

	put_text(values, "next", destination_for(next));
	put_text(values, "mailbox", service->address);
	put_flag(values, "anyone_creates", strings_contain(service->creators, "anyone"));
	return values;
}

static struct response show_form(struct exchange *exchange, unsigned status, const char *next,
				 const struct message *trouble)
{
	struct arena *arena = exchange->arena;
	json_t *values = entrance_values(exchange, "web.sign-in.title", next);

	cookies_prepare_form(exchange);
	put_flag(values, "can_mail", exchange->site->service->public_url != NULL);
	put_flag(values, "has_ended", !exchange->person && cookies_session(exchange));
	put_text(values, "address", exchange_field(exchange, "address"));
	put_words(arena, values, "trouble", trouble);
	if (status == MHD_HTTP_UNAUTHORIZED)
		facts_set(arena, &exchange->headers, "WWW-Authenticate", "Cookie");
	return respond_page(exchange, status, "web/sign-in.html", values);
}

struct response show_front_page(struct exchange *exchange)
{
	return exchange->person ? show_my_games(exchange)
				: show_form(exchange, MHD_HTTP_OK, NULL, NULL);
}

struct response show_sign_in(struct exchange *exchange)
{
	return show_form(exchange, MHD_HTTP_OK, exchange_query(exchange, "next"), NULL);
}

struct response ask_to_sign_in(struct exchange *exchange)
{
	return show_form(exchange, MHD_HTTP_UNAUTHORIZED, exchange_url(exchange), NULL);
}

struct response refuse_stale_form(struct exchange *exchange)
{
	return show_form(exchange, MHD_HTTP_FORBIDDEN, exchange_field(exchange, "next"),
			 MESSAGE(exchange->arena, "web.sign-in.stale"));
}

struct response mail_sign_in_link(struct exchange *exchange)
{
	struct arena *arena = exchange->arena;
	const char *address =
		address_read(arena, text_trim(arena, exchange_field(exchange, "address")));
	const char *next = destination_for(exchange_field(exchange, "next"));

	if (!exchange->site->service->public_url)
		return show_form(exchange, MHD_HTTP_FORBIDDEN, next, NULL);
	if (!address)
		return show_form(exchange, MHD_HTTP_UNPROCESSABLE_CONTENT, next,
				 MESSAGE(arena, "web.sign-in.malformed"));

	int64_t wait = throttle_link(exchange);

	if (wait)
		return respond_too_many(exchange, wait, true);
	exchange->answer_at = g_get_monotonic_time() + ANSWER_MICROSECONDS;
	link_queue(exchange->transaction, address, next);
	if (!transaction_commit(exchange->transaction))
		return respond_unavailable(exchange);
	return respond_page(exchange, MHD_HTTP_OK, "web/link-sent.html",
			    entrance_values(exchange, "web.link-sent.title", next));
}

/* Returns 0 unless the path holds a sign-in key of ours. */
static int64_t link_id(const struct exchange *exchange)
{
	struct key_claim claim;

	return key_read(&exchange->site->service->secret, exchange->word, &claim) &&
			       claim.kind == KEY_SIGN_IN
		       ? claim.id
		       : 0;
}

static struct response refuse_link(struct exchange *exchange)
{
	return show_form(exchange, MHD_HTTP_GONE,
			 sign_in_destination(exchange->transaction->db, link_id(exchange)),
			 MESSAGE(exchange->arena, "web.sign-in.gone"));
}

struct response show_sign_in_link(struct exchange *exchange)
{
	struct arena *arena = exchange->arena;
	struct db *db = exchange->transaction->db;
	struct sign_in sign_in;
	const struct person *person = sign_in_find(db, link_id(exchange), &sign_in)
					      ? person_load(db, sign_in.person_id)
					      : NULL;
	json_t *values = page_values(arena, MESSAGE(arena, "web.sign-in.title"));

	if (!person)
		return refuse_link(exchange);
	cookies_prepare_form(exchange);
	put_words(arena, values, "as",
		  MESSAGE(arena, "web.sign-in.as", ARG_TEXT("address", person->address)));
	return respond_page(exchange, MHD_HTTP_OK, "web/link.html", values);
}

struct response spend_sign_in_link(struct exchange *exchange)
{
	struct db *db = exchange->transaction->db;
	struct sign_in sign_in;
	struct person *person = sign_in_spend(db, link_id(exchange), &sign_in)
					? person_load(db, sign_in.person_id)
					: NULL;

	if (!person)
		return refuse_link(exchange);
	person_verify(db, person);
	cookies_sign_in(exchange, person->id);
	return commit_and_redirect(exchange, sign_in.destination ? sign_in.destination : "/");
}

struct response sign_out(struct exchange *exchange)
{
	cookies_sign_out(exchange);
	return commit_and_redirect(exchange, "/");
}

struct response show_form_token(struct exchange *exchange)
{
	return respond_text(exchange->person ? exchange->frame.csrf : "");
}

#include "web/sign_in.h"

#include <glib.h>

#include "base/address.h"
#include "base/language.h"
#include "store/sign_ins.h"
#include "table/letters.h"
#include "web/cookies.h"
#include "web/handlers.h"
#include "web/sending.h"

/* A link lasts the hour, so whoever is refused one has others that are still good. */
#define LINKS_PER_HOUR 5

/* Longer than the work takes, so the time does not tell whether we know an address. */
#define ANSWER_MICROSECONDS 300000

/* The name goes into a Location header later. Whether there is such a game is not looked up. */
static const char *destination_for(const char *game)
{
	return game && g_regex_match_simple("^[A-Za-z0-9_-]{1,64}\\z", game, 0, 0) ? game : NULL;
}

static struct response show_form(struct exchange *exchange, unsigned status, const char *game,
				 const struct message *trouble)
{
	struct arena *arena = exchange->arena;
	json_t *values = page_values(arena, MESSAGE(arena, "web.sign-in.title"));

	cookies_prepare_form(exchange);
	put_flag(values, "can_mail", exchange->site->service->public_url != NULL);
	put_text(values, "game", destination_for(game));
	put_text(values, "address", exchange_field(exchange, "address"));
	put_words(arena, values, "trouble", trouble);
	if (status == MHD_HTTP_UNAUTHORIZED)
		facts_set(arena, &exchange->headers, "WWW-Authenticate", "Cookie");
	return respond_page(exchange, status, "web/sign-in.html", values);
}

struct response offer_sign_in(struct exchange *exchange, unsigned status, const char *game)
{
	return show_form(exchange, status, game, NULL);
}

static void queue_link(struct visit *visit, const char *address, const char *game)
{
	struct arena *arena = visit->arena;
	const struct person *person = person_find(visit->db, address);

	if (!person || person->stopped ||
	    sign_ins_this_hour(visit->db, person->id) >= LINKS_PER_HOUR)
		return;

	struct sign_in sign_in = {person->id, destination_for(game)};
	struct letter letter = {LETTER_ANSWER, person->zone, language_in_use()->code,
				MESSAGE(arena, "web.letter.subject")};

	letter.sign_in_id = sign_in_add(visit->db, &sign_in, SIGN_IN_SECONDS);
	PUSH(arena, letter.headline, MESSAGE(arena, "web.letter.headline"));
	PUSH(arena, letter.footnotes, MESSAGE(arena, "web.letter.unasked"));
	letter_send_limited(visit, person, 0, &letter);
}

struct response mail_sign_in_link(struct exchange *exchange)
{
	struct arena *arena = exchange->arena;
	const char *address =
		address_read(arena, text_trim(arena, exchange_field(exchange, "address")));
	const char *game = exchange_field(exchange, "game");

	if (!exchange->site->service->public_url)
		return show_form(exchange, MHD_HTTP_FORBIDDEN, game, NULL);
	if (!address)
		return show_form(exchange, MHD_HTTP_UNPROCESSABLE_CONTENT, game,
				 MESSAGE(arena, "web.sign-in.malformed"));
	exchange->answer_at = g_get_monotonic_time() + ANSWER_MICROSECONDS;
	queue_link(exchange->visit, address, game);
	if (!visit_commit(exchange->visit))
		return respond_unavailable(exchange);
	return respond_page(exchange, MHD_HTTP_OK, "web/link-sent.html",
			    page_values(arena, MESSAGE(arena, "web.link-sent.title")));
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
	return show_form(exchange, MHD_HTTP_GONE, NULL,
			 MESSAGE(exchange->arena, "web.sign-in.gone"));
}

struct response show_sign_in_link(struct exchange *exchange)
{
	struct arena *arena = exchange->arena;
	struct db *db = exchange->visit->db;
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
	struct db *db = exchange->visit->db;
	struct sign_in sign_in;
	struct person *person = sign_in_spend(db, link_id(exchange), &sign_in)
					? person_load(db, sign_in.person_id)
					: NULL;

	if (!person)
		return refuse_link(exchange);
	person_verify(db, person);
	cookies_sign_in(exchange, person->id);
	if (!sign_in.destination)
		return commit_and_redirect(exchange, "/");
	return commit_and_redirect(exchange,
				   text_format(exchange->arena, "/games/%s", sign_in.destination));
}

struct response sign_out(struct exchange *exchange)
{
	cookies_sign_out(exchange);
	return commit_and_redirect(exchange, "/");
}

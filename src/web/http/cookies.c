#include "web/http/cookies.h"

#include <inttypes.h>
#include <sodium.h>
#include <string.h>

#include "store/people/sign_ins.h"

#define TOKEN_BYTES 32
#define TOKEN_LENGTH (2 * TOKEN_BYTES)

/* A form's token is half its cookie's and half its person's. static/session.js knows that too. */
#define HALF_LENGTH (TOKEN_LENGTH / 2)
/* The browser keeps a cookie this long after it has ended, so that we can say that it has. */
#define AFTERLIFE (30 * DAY)

#define SESSION_COOKIE "turnpost_session"
#define VISITOR_COOKIE "turnpost_visitor"

const char *random_token(struct arena *arena)
{
	unsigned char bytes[TOKEN_BYTES];

	randombytes_buf(bytes, sizeof bytes);
	return text_hex(arena, bytes, sizeof bytes);
}

/* Neither the cookie nor its hash for another purpose can be worked out from this. */
static const char *hash_for(struct arena *arena, const char *purpose, const char *cookie)
{
	unsigned char hash[TOKEN_BYTES];

	crypto_generichash(hash, sizeof hash, (const unsigned char *)purpose, strlen(purpose),
			   (const unsigned char *)cookie, TOKEN_LENGTH);
	return text_hex(arena, hash, sizeof hash);
}

static const char *stored_hash(struct arena *arena, const char *cookie)
{
	return hash_for(arena, "stored", cookie);
}

static const char *form_token(const struct exchange *exchange, const char *cookie)
{
	struct arena *arena = exchange->arena;

	if (!cookie)
		return NULL;
	return text_format(arena, "%.*s%.*s", HALF_LENGTH, hash_for(arena, "form", cookie),
			   HALF_LENGTH,
			   key_for_forms(arena, &exchange->site->service->secret,
					 exchange->person ? exchange->person->id : 0));
}

static const char *read_cookie(const struct exchange *exchange, const char *name)
{
	const char *value = exchange_cookie(exchange, name);

	return value && strlen(value) == TOKEN_LENGTH ? value : NULL;
}

/* Lax, because the link in a turn mail comes from another site and must find us signed in. */
static void write_cookie(struct exchange *exchange, const char *name, const char *value,
			 int64_t seconds)
{
	const char *url = exchange->site->service->public_url, *root = exchange->frame.root;

	facts_set(exchange->arena, &exchange->headers, "Set-Cookie",
		  text_format(exchange->arena,
			      "%s=%s; Path=%s; Max-Age=%" PRId64 "; HttpOnly; SameSite=Lax%s", name,
			      value, *root ? root : "/", seconds,
			      url && text_starts(url, "https:") ? "; Secure" : ""));
}

const char *cookies_session(const struct exchange *exchange)
{
	return read_cookie(exchange, SESSION_COOKIE);
}

bool cookies_may_identify(const struct exchange *exchange)
{
	return exchange->site->demo || cookies_session(exchange);
}

void cookies_identify(struct exchange *exchange)
{
	struct arena *arena = exchange->arena;
	struct db *db = exchange->transaction->db;
	const struct demo *demo = exchange->site->demo;
	const char *cookie = demo ? demo->cookie : cookies_session(exchange);

	if (cookie)
		exchange->person = person_load(
			db, demo ? demo->person_id : cookie_holder(db, stored_hash(arena, cookie)));
	if (exchange->person) {
		exchange->credential = cookie;
		exchange->frame.address = text_copy(arena, exchange->person->address);
	}
	exchange->frame.csrf =
		form_token(exchange, cookie ? cookie : read_cookie(exchange, VISITOR_COOKIE));
}

void cookies_prepare_form(struct exchange *exchange)
{
	if (exchange->frame.csrf)
		return;

	const char *cookie = random_token(exchange->arena);

	write_cookie(exchange, VISITOR_COOKIE, cookie, DAY);
	exchange->frame.csrf = form_token(exchange, cookie);
}

bool cookies_form_may_be_ours(const struct exchange *exchange)
{
	/* A neighbouring host or port can plant a cookie, but cannot make the browser say this. */
	const char *source = exchange_header(exchange, "Sec-Fetch-Site");

	return (!source || text_equal(source, "same-origin") || text_equal(source, "none")) &&
	       strlen(exchange_field(exchange, "csrf")) == TOKEN_LENGTH;
}

static bool token_fits_from(const struct exchange *exchange, size_t start)
{
	return exchange->frame.csrf && cookies_form_may_be_ours(exchange) &&
	       sodium_memcmp(exchange_field(exchange, "csrf") + start, exchange->frame.csrf + start,
			     TOKEN_LENGTH - start) == 0;
}

bool cookies_vouch_for_form(const struct exchange *exchange)
{
	return token_fits_from(exchange, 0);
}

bool cookies_form_is_persons(const struct exchange *exchange)
{
	return exchange->person && token_fits_from(exchange, HALF_LENGTH);
}

void cookies_sign_out(struct exchange *exchange)
{
	const char *cookie = cookies_session(exchange);

	if (cookie)
		cookie_end(exchange->transaction->db, stored_hash(exchange->arena, cookie));
	write_cookie(exchange, SESSION_COOKIE, "", 0);
}

void cookies_sign_in(struct exchange *exchange, int64_t person_id)
{
	const char *cookie = random_token(exchange->arena);
	int64_t seconds = exchange->site->cookie_seconds;

	cookies_sign_out(exchange);
	cookie_add(exchange->transaction->db, stored_hash(exchange->arena, cookie), person_id,
		   seconds);
	write_cookie(exchange, SESSION_COOKIE, cookie, seconds + AFTERLIFE);
}

#include "store/people/api_tokens.h"

#include <sodium.h>
#include <string.h>

#include "model/mail_markers.h"
#include "store/db/query.h"

#define HANDLE "left(hash, 16)"

static const char *hash_of(struct db *db, const char *token)
{
	unsigned char hash[crypto_generichash_BYTES];

	crypto_generichash(hash, sizeof hash, (const unsigned char *)token, strlen(token), NULL, 0);
	return text_hex(db->arena, hash, sizeof hash);
}

/* Whatever has this form is blanked in mail that we keep or pass on. */
static const char *new_token(struct db *db)
{
	unsigned char bytes[API_TOKEN_BYTES];

	randombytes_buf(bytes, sizeof bytes);
	return text_format(db->arena, API_TOKEN_PREFIX "%s",
			   text_hex(db->arena, bytes, sizeof bytes));
}

const char *api_token_add(struct db *db, int64_t person_id, const char *label)
{
	const char *token = new_token(db);

	QUERY(db, "INSERT INTO api_token VALUES ($1, $2, $3)", TEXT(hash_of(db, token)),
	      ID(person_id), TEXT(label));
	return token;
}

struct api_tokens api_tokens_of(struct db *db, int64_t person_id)
{
	struct api_tokens tokens = {0};
	struct rows rows =
		QUERY(db,
		      "SELECT " HANDLE ", label, extract(epoch FROM made_at) FROM api_token"
		      " WHERE person_id = $1 ORDER BY made_at NULLS FIRST, hash",
		      ID(person_id));

	while (rows_next(&rows)) {
		struct api_token token = {read_text(&rows)};

		token.label = read_text(&rows);
		token.made_at = read_time(&rows);
		PUSH(db->arena, tokens, token);
	}
	return tokens;
}

void api_token_revoke_by_handle(struct db *db, int64_t person_id, const char *handle)
{
	QUERY(db, "DELETE FROM api_token WHERE person_id = $1 AND " HANDLE " = $2", ID(person_id),
	      TEXT(handle));
}

struct api_caller *api_callers_find(struct db *db, struct strings tokens, struct strings game_names)
{
	struct api_caller *callers = arena_alloc(db->arena, tokens.count * sizeof *callers);
	struct parameters hashes = {0}, names = {0};

	for (size_t i = 0; i < tokens.count; i++) {
		PUSH(db->arena, hashes,
		     TEXT(tokens.items[i] ? hash_of(db, tokens.items[i]) : NULL));
		PUSH(db->arena, names, TEXT(game_names.items[i]));
	}

	/* LIMIT and + 0 keep the planner to looking each row up by its narrowest key. */
	struct rows rows = QUERY(
		db,
		"SELECT place - 1, " PERSON_COLUMNS
		", date_part('epoch', service_now()), game_id, member_id"
		" FROM unnest($1::text[], $2::text[]) WITH ORDINALITY AS asked (token, game_name, place)"
		" CROSS JOIN LATERAL (SELECT * FROM person"
		"  WHERE id = (SELECT person_id FROM api_token WHERE hash = token) LIMIT 1) AS caller"
		" LEFT JOIN LATERAL (SELECT game_id, id AS member_id FROM member"
		"  WHERE game_id = (SELECT id FROM game WHERE lower(name) = lower(game_name))"
		"  AND person_id + 0 = caller.id AND standing = 'active' ORDER BY role LIMIT 1) AS part ON true",
		ARRAY(hashes), ARRAY(names));

	while (rows_next(&rows)) {
		struct api_caller *caller = &callers[read_number(&rows)];

		caller->person = read_person(&rows);
		caller->now = read_time(&rows);
		caller->game_id = read_number(&rows);
		caller->member_id = read_number(&rows);
	}
	return callers;
}

void api_token_revoke(struct db *db, const char *token)
{
	QUERY(db, "DELETE FROM api_token WHERE hash = $1", TEXT(hash_of(db, token)));
}

int64_t api_tokens_revoke_all(struct db *db, int64_t person_id)
{
	return first_number(QUERY(db,
				  "WITH gone AS (DELETE FROM api_token WHERE person_id = $1"
				  " RETURNING 1) SELECT count(*) FROM gone",
				  ID(person_id)));
}

const char *calendar_begin(struct db *db, int64_t person_id)
{
	const char *key = new_token(db);

	QUERY(db,
	      "INSERT INTO calendar VALUES ($1, $2) ON CONFLICT (person_id)"
	      " DO UPDATE SET hash = $2, made_at = service_now()",
	      ID(person_id), TEXT(hash_of(db, key)));
	return key;
}

instant_t calendar_made_at(struct db *db, int64_t person_id)
{
	return first_time(
		QUERY(db, "SELECT extract(epoch FROM made_at) FROM calendar WHERE person_id = $1",
		      ID(person_id)));
}

int64_t calendar_owner(struct db *db, const char *key)
{
	return first_number(QUERY(db, "SELECT person_id FROM calendar WHERE hash = $1",
				  TEXT(hash_of(db, key))));
}

void calendar_end(struct db *db, int64_t person_id)
{
	QUERY(db, "DELETE FROM calendar WHERE person_id = $1", ID(person_id));
}

#include "store/api_tokens.h"

#include <sodium.h>
#include <string.h>

#include "store/query.h"

/* Lets a person, or a scanner for leaked secrets, know a token by sight. */
#define TOKEN_PREFIX "turnpost_"
#define TOKEN_BYTES 32

static const char *hash_of(struct db *db, const char *token)
{
	unsigned char hash[crypto_generichash_BYTES];

	crypto_generichash(hash, sizeof hash, (const unsigned char *)token, strlen(token), NULL, 0);
	return text_hex(db->arena, hash, sizeof hash);
}

const char *api_token_add(struct db *db, int64_t person_id)
{
	unsigned char bytes[TOKEN_BYTES];

	randombytes_buf(bytes, sizeof bytes);

	const char *token =
		text_format(db->arena, TOKEN_PREFIX "%s", text_hex(db->arena, bytes, sizeof bytes));

	QUERY(db, "INSERT INTO api_token VALUES ($1, $2)", TEXT(hash_of(db, token)), ID(person_id));
	return token;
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

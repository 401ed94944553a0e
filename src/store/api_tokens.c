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

struct api_caller api_caller_find(struct db *db, const char *token, const char *game_name)
{
	struct api_caller caller = {0};
	struct rows rows = QUERY(
		db,
		"SELECT " PERSON_COLUMNS ", date_part('epoch', service_now()),"
		" (SELECT game.id FROM game WHERE lower(name) = lower($2) AND EXISTS (SELECT FROM member"
		"  WHERE game_id = game.id AND person_id = person.id AND standing = 'active'))"
		" FROM person WHERE id = (SELECT person_id FROM api_token WHERE hash = $1)",
		TEXT(hash_of(db, token)), TEXT(game_name));

	if (rows_next(&rows)) {
		caller.person = read_person(&rows);
		caller.now = read_time(&rows);
		caller.game_id = read_number(&rows);
	}
	return caller;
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

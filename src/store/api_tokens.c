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

int64_t api_token_holder(struct db *db, const char *token)
{
	return first_number(QUERY(db, "SELECT person_id FROM api_token WHERE hash = $1",
				  TEXT(hash_of(db, token))));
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
